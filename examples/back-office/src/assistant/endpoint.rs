//! The model that the assistant talks to.

use std::env;

use rig_core::providers::openai::OpenAIConfig;
use rig_reqwest::{ReqwestClient, reqwest};

use super::scripted;
use crate::Result;

/// A Chat Completions endpoint.
pub struct Endpoint {
    pub config: OpenAIConfig,
    pub http: ReqwestClient,
    pub model: String,
}

impl Endpoint {
    pub async fn scripted() -> Result<Self> {
        let config = OpenAIConfig::new("unused").with_base_url(scripted::start().await?);
        Ok(Self {
            config,
            http: reqwest::Client::builder().no_proxy().build()?.into(),
            model: "scripted".to_owned(),
        })
    }

    pub fn real(url: &str, model: String) -> Result<Self> {
        if url.starts_with("https:") && !cfg!(feature = "tls") {
            return Err("the endpoint is an `https` address; run with `--features tls`".into());
        }
        let config = OpenAIConfig::new(env::var("OPENAI_API_KEY").unwrap_or_default()).with_base_url(url);
        Ok(Self { config, http: reqwest::Client::builder().build()?.into(), model })
    }
}
