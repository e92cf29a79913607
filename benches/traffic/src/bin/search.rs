//! The best five of 600 tools for one query: aicf, and tantivy over the same texts.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;

use aicf_runtime::Provider;
use stopwatch::Race;
use tantivy::collector::TopDocs;
use tantivy::query::QueryParser;
use tantivy::schema::{IndexRecordOption, Schema, TextFieldIndexing, TextOptions};
use tantivy::{Index, IndexWriter, doc};

mod tools {
    include!("../../../target/generated/search_tools.rs");
}

const QUERIES: [&str; 4] = [
    "refund",
    "list the open issues of a repository",
    "Could you please find the weather forecast for the coming weekend in my city",
    "I need to update the title and the description of a merge request and then send a message about it to the team",
];

fn main() -> Result<(), Box<dyn Error>> {
    let toolset = tools::REGISTRY.toolset(Provider::Mcp, &traffic::context());
    let start = Instant::now();
    black_box(toolset.search(QUERIES[0], 5));
    println!("index\taicf\t{}", start.elapsed().as_nanos());

    let start = Instant::now();
    let mut schema = Schema::builder();
    let stemmed =
        TextFieldIndexing::default().set_tokenizer("en_stem").set_index_option(IndexRecordOption::WithFreqs);
    // One field is tantivy's fastest form.
    let text = schema.add_text_field("text", TextOptions::default().set_indexing_options(stemmed));
    let index = Index::create_in_ram(schema.build());
    let mut writer: IndexWriter = index.writer_with_num_threads(1, 50_000_000)?;
    for tool in toolset.tools() {
        writer.add_document(
            doc!(text => [&*tool.capability().name, tool.description(), tool.input_schema()].join(" ")),
        )?;
    }
    writer.commit()?;
    let (searcher, parser) = (index.reader()?.searcher(), QueryParser::for_index(&index, vec![text]));
    println!("index\ttantivy\t{}", start.elapsed().as_nanos());

    let by_tantivy = |query| -> Result<_, Box<dyn Error>> {
        Ok(searcher.search(&parser.parse_query(query)?, &TopDocs::with_limit(5).order_by_score())?)
    };
    let mut race = Race::default();
    for query in QUERIES {
        let case = query.split(' ').count().to_string();
        by_tantivy(query)?;
        race.enter(&case, "aicf", || toolset.search(black_box(query), 5));
        race.enter(&case, "tantivy", move || by_tantivy(black_box(query)));
    }
    race.run();
    Ok(())
}
