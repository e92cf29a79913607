//! A Chat Completions server on loopback that plays a model, whatever the question. It makes two
//! mistakes, corrects them, and then reads out the results that it was sent.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::thread;

use serde_json::{Value, json};

/// Serves until the process ends, and gives the base URL.
pub fn start() -> io::Result<String> {
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
    let url = format!("http://{}/v1", listener.local_addr()?);
    thread::spawn(move || {
        for stream in listener.incoming() {
            if let Err(error) = stream.and_then(serve) {
                eprintln!("the scripted server dropped a request: {error}");
            }
        }
    });
    Ok(url)
}

fn serve(mut stream: TcpStream) -> io::Result<()> {
    let body = completion(&read_request(&stream)?).to_string();
    let headers = format!("content-type: application/json\r\ncontent-length: {}", body.len());
    write!(stream, "HTTP/1.1 200 OK\r\n{headers}\r\nconnection: close\r\n\r\n{body}")
}

fn read_request(stream: &TcpStream) -> io::Result<Value> {
    let mut reader = BufReader::new(stream);
    let mut length = 0;
    for line in reader.by_ref().lines() {
        let line = line?.to_ascii_lowercase();
        if line.is_empty() {
            break;
        }
        if let Some(value) = line.strip_prefix("content-length:") {
            length = value.trim().parse().map_err(io::Error::other)?;
        }
    }
    Ok(serde_json::from_reader(reader.take(length))?)
}

fn completion(request: &Value) -> Value {
    let messages = request["messages"].as_array().into_iter().flatten();
    let results: Vec<_> = messages
        .filter(|message| message["role"] == "tool")
        .filter_map(|message| message["content"].as_str())
        .collect();
    let choice = match results.as_slice() {
        [] => count_and_quote(1, "p100", 800),
        [_] | [_, _] => count_and_quote(2, "P-100", 500),
        [.., count, quote] => {
            let content = format!("The stock is {count}. The largest order, of 500, costs {quote}.");
            json!({ "index": 0, "finish_reason": "stop", "message": { "role": "assistant", "content": content } })
        }
    };
    json!({ "id": "scripted", "object": "chat.completion", "created": 0, "model": request["model"], "choices": [choice] })
}

fn count_and_quote(turn: u32, counted_part: &str, quantity: u32) -> Value {
    let call = |name: &str, arguments: Value| {
        let function = json!({ "name": name, "arguments": arguments.to_string() });
        json!({ "id": format!("{name}_{turn}"), "type": "function", "function": function })
    };
    let calls = [
        // In strict mode a model writes null for what it would leave out.
        call("aicf_shop_stock_count", json!({ "part": counted_part, "warehouse": null })),
        call("aicf_shop_order_quote", json!({ "part": "P-100", "quantity": quantity })),
    ];
    json!({ "index": 0, "finish_reason": "tool_calls", "message": { "role": "assistant", "tool_calls": calls } })
}
