"""The review page of `examples/back-office`, in Debian's Chromium."""

import html
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.expected_conditions import staleness_of
from selenium.webdriver.support.wait import WebDriverWait

from test_back_office import CUSTOMER, REFUND, Office, error_of, refund

FLAGS = [
    "--headless",
    "--no-sandbox",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--no-proxy-server",
    # The browser can reach nothing but loopback.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


class ReviewPage(Office):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = "/usr/bin/chromium"
        for flag in FLAGS:
            options.add_argument(flag)
        cls.browser = webdriver.Chrome(options, webdriver.ChromeService("/usr/bin/chromedriver"))
        cls.addClassCleanup(cls.browser.quit)

    def visit(self, user):
        self.browser.get(self.address["pages"][user])

    def text(self, selector):
        return self.browser.find_element(By.CSS_SELECTOR, selector).text

    def press(self, label):
        button = self.browser.find_element(By.XPATH, f'//button[text()="{label}"]')
        button.click()
        WebDriverWait(self.browser, 30, ignored_exceptions=[WebDriverException]).until(staleness_of(button))

    def amend(self, old, new):
        self.browser.find_element(By.TAG_NAME, "summary").click()
        field = self.browser.find_element(By.TAG_NAME, "textarea")
        arguments = field.get_property("value").replace(old, new)
        field.clear()
        field.send_keys(arguments)
        self.press("Amend and approve")

    async def test_two_supervisors_amend_and_approve(self):
        await self.call("clerk", REFUND, refund("12000"))
        self.visit("supervisor-1")
        self.assertIn("needs two supervisors", self.text("#waiting"))
        self.amend('"r1"', '"r2"')
        self.assertIn("`reference`", self.text("[role=alert]"))
        self.amend("12000", "11000")
        self.assertIn("Nothing", self.text("#waiting"))
        self.visit("supervisor-2")
        self.assertIn("1 of 2 approved: supervisor-1", self.text("#waiting"))
        self.press("Approve")
        await self.until_refunded(["11000"])

    async def test_a_rejection_reaches_the_model_with_its_note(self):
        await self.call("clerk", REFUND, refund("600"))
        self.visit("colleague")
        self.browser.find_element(By.CSS_SELECTOR, "input[name=text]").send_keys("Offer a voucher.")
        self.press("Reject")
        self.assertIn(
            "Offer a voucher.", error_of(await self.call("clerk", REFUND, refund("600")))["message"]
        )

    async def test_a_grant_holds_until_it_is_revoked(self):
        await self.call("clerk", REFUND, refund("600"))
        self.visit("clerk")
        self.press("Approve, and do not ask again")
        await self.until_refunded(["600"])
        self.assertFalse((await self.call("clerk", REFUND, refund("700", "r2"))).is_error)
        self.browser.refresh()
        self.assertIn("order_id", self.text("#grants"))
        self.press("Revoke")
        self.assertEqual(
            error_of(await self.call("clerk", REFUND, refund("800", "r3")))["code"], "approval_required"
        )

    async def test_a_supervisor_settles_a_crash_and_the_models_text_stays_text(self):
        markup = '</pre><img src=x onerror="document.title=1"><script>document.title=1</script>'
        mail = CUSTOMER | {"reference": "r1", "to": ["crash@cafe.example"], "text": markup + "\u202e009"}
        await self.call("clerk", "mail_message_send", mail)
        self.visit("clerk")
        self.assertEqual(self.browser.find_elements(By.ID, "unknown"), [])
        self.visit("supervisor-1")
        self.assertIn("<script>document.title=1</script>\\u202e009", self.text("#unknown"))
        self.assertEqual(
            (self.browser.title, self.browser.find_elements(By.CSS_SELECTOR, "img, script")), ("Reviews", [])
        )
        self.press("It ran")
        self.assertIn("None", self.text("#unknown"))
        await self.call("clerk", "mail_message_send", mail)
        self.browser.refresh()
        self.assertIn("None", self.text("#unknown"))

    async def test_another_site_can_neither_approve_nor_frame_the_page(self):
        await self.call("clerk", REFUND, refund("600"))
        self.visit("clerk")
        [call], office = self.reviews("clerk"), self.browser.current_url
        fields = {"form_key": "guess", "id": call, "action": "approve"}
        inputs = "".join(
            f'<input name="{name}" value="{html.escape(value)}">' for name, value in fields.items()
        )
        form = f'<form method="post" action="{office}">{inputs}<button>Win</button></form>'
        page = f'<iframe src="{office}"></iframe>{form}'

        # Another port of the same host, to which the browser does send the cookie.
        class OtherSite(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("content-type", "text/html")
                self.end_headers()
                self.wfile.write(page.encode())

            def log_message(self, *_):
                pass

        other = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), OtherSite))
        threading.Thread(target=other.serve_forever, daemon=True).start()
        self.addCleanup(other.shutdown)
        self.browser.get(f"http://127.0.0.1:{other.server_port}")
        self.browser.switch_to.frame(0)
        self.assertEqual(self.browser.find_elements(By.ID, "waiting"), [])
        self.browser.switch_to.default_content()
        self.press("Win")
        self.assertIn("403", self.text("body"))
        self.assertEqual(self.reviews("clerk"), [call])
