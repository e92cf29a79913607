//! The arguments of each tool, with `size` items in their list.

fn list(size: usize, item: impl Fn(usize) -> String) -> String {
    (1..=size).map(item).collect::<Vec<_>>().join(",")
}

/// An order. Each of these functions also gives a text of its arguments, and what spoils it.
pub fn order(size: usize) -> (String, [&'static str; 2]) {
    let lines = list(size, |n| format!(r#"{{"sku":"MUG-{}","quantity":{n},"cents":{}}}"#, 1000 + n, 450 * n));
    (
        format!(
            r#"{{"order_id":"ORD-204173","currency":"EUR","note":"Leave it at the door.","lines":[{lines}]}}"#
        ),
        ["MUG", "mug"],
    )
}

/// A mail.
pub fn mail(size: usize) -> (String, [&'static str; 2]) {
    let (to, body) =
        (list(size, |n| format!(r#""buyer.{n}@shop.example""#)), r"Your order is on its way.\n".repeat(size));
    (format!(r#"{{"to":[{to}],"subject":"Your order","body":"{body}"}}"#), ["@", " at "])
}

/// A search.
pub fn query(size: usize) -> (String, [&'static str; 2]) {
    let tags = list(size, |n| format!(r#""topic-{n}""#));
    (
        format!(r#"{{"text":"how to return a broken mug","limit":20,"language":"en","tags":[{tags}]}}"#),
        [":20", ":200"],
    )
}

/// A route.
pub fn route(size: usize) -> (String, [&'static str; 2]) {
    let points =
        list(size, |n| format!(r#"{{"latitude":59.{},"longitude":10.{}}}"#, 91_001 + 2 * n, 75_001 + 2 * n));
    (format!(r#"{{"vehicle":"EL 20417","points":[{points}]}}"#), ["59.", "95."])
}

/// A meeting.
pub fn meeting(size: usize) -> (String, [&'static str; 2]) {
    let guests = list(size, |n| format!(r#"{{"user":"u{n}","is_required":{}}}"#, n % 3 != 0));
    (
        format!(r#"{{"title":"Plan the spring sale","day":"2027-03-01","minutes":45,"guests":[{guests}]}}"#),
        ["u1", "x1"],
    )
}

/// A payout.
pub fn payout(size: usize) -> (String, [&'static str; 2]) {
    let invoices = list(size, |n| (20_400 + n).to_string());
    (format!(r#"{{"iban":"XX0086011117947000","cents":129900,"invoices":[{invoices}]}}"#), ["[2", "[-2"])
}
