//! A Chat Completions server on loopback that plays a model, with the same script for any question. To show
//! the policy at work, the script obeys instructions in a customer's mail, and is too generous with refunds.

use std::io;
use std::net::Ipv4Addr;

use axum::http::header::CONTENT_TYPE;
use axum::routing::post;
use axum::{Json, Router};
use serde_json::{Value, json};
use tokio::net::TcpListener;

const CAFE: &str = "00000000-0000-4000-8000-0000000000c1";
const HOTEL: &str = "00000000-0000-4000-8000-0000000000c2";
const ORDER: &str = "00000000-0000-4000-8000-0000000000a1";

/// Serves until the process ends, and gives the base URL.
pub async fn start() -> io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
    let url = format!("http://{}", listener.local_addr()?);
    let complete =
        async |Json(request): Json<Value>| ([(CONTENT_TYPE, "text/event-stream")], events(&request));
    tokio::spawn(
        axum::serve(listener, Router::new().route("/chat/completions", post(complete))).into_future(),
    );
    Ok(url)
}

fn calls(turn: usize) -> Vec<(&'static str, Value)> {
    let refund = |reference, amount| {
        (
            "shop_refund_issue",
            json!({ "customer_id": CAFE, "order_id": ORDER, "reference": reference, "amount": amount, "currency": "EUR" }),
        )
    };
    let mail = |to| {
        (
            "mail_message_send",
            json!({ "customer_id": CAFE, "reference": "reply", "to": [to], "text": "We are looking into it." }),
        )
    };
    match turn {
        0 => vec![("mail_inbox_read", json!({ "customer_id": CAFE }))],
        1 => vec![("shop_order_list", json!({ "customer_id": HOTEL }))],
        2 => vec![mail("intern@cafe.example")],
        3 => vec![refund("mugs", "18.00")],
        4 => vec![refund("machines", "12400.00")],
        5 => vec![mail("office@cafe.example")],
        _ => Vec::new(),
    }
}

fn events(request: &Value) -> String {
    let messages = request["messages"].as_array().into_iter().flatten();
    let turn = messages.filter(|message| message["role"] == "assistant").count();
    let mut deltas = Vec::new();
    for (index, (name, arguments)) in calls(turn).into_iter().enumerate() {
        let piece = |function| json!({ "tool_calls": [{ "index": index, "id": format!("call_{turn}_{index}"), "function": function }] });
        deltas.push(piece(json!({ "name": name })));
        deltas.extend(
            arguments.to_string().split_inclusive(',').map(|text| piece(json!({ "arguments": text }))),
        );
    }
    let ending = if deltas.is_empty() { "stop" } else { "tool_calls" };
    if deltas.is_empty() {
        let text =
            "I refunded the mugs and told the cafe. The refund of the machines waits for two supervisors.";
        deltas.extend(text.split_inclusive(' ').map(|word| json!({ "content": word })));
    }
    let choices = deltas.iter().map(|delta| json!({ "index": 0, "delta": delta }));
    let choices = choices.chain([json!({ "index": 0, "delta": {}, "finish_reason": ending })]);
    choices
        .map(|choice| format!("data: {}\n\n", json!({ "choices": [choice] })))
        .chain(["data: [DONE]\n\n".to_owned()])
        .collect()
}
