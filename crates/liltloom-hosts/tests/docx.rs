//! Word documents.

mod common;

use common::{assert_says, read, refusal, texts, zip};
use liltloom_text::span::Origin;

fn paragraph(properties: &str, text: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr><w:r><w:t>{text}</w:t></w:r></w:p>")
}

fn docx(body: &str) -> Vec<u8> {
    zip(&[
        (
            "word/document.xml",
            format!("<?xml version=\"1.0\"?><w:document><w:body>{body}</w:body></w:document>")
                .as_str(),
        ),
        (
            "word/styles.xml",
            r#"<w:styles><w:style w:styleId="1"><w:name w:val="heading 1"/></w:style>
            <w:style w:styleId="10"><w:name w:val="toc 1"/></w:style></w:styles>"#,
        ),
        (
            "word/numbering.xml",
            r#"<w:numbering><w:abstractNum w:abstractNumId="0"><w:lvl><w:numFmt w:val="decimal"/></w:lvl></w:abstractNum>
            <w:num w:numId="2"><w:abstractNumId w:val="0"/></w:num></w:numbering>"#,
        ),
        ("word/comments.xml", &paragraph("", "别人的批注")),
        (
            "docProps/core.xml",
            "<cp:coreProperties><dcterms:modified>2026-03-04T00:00:00Z</dcterms:modified></cp:coreProperties>",
        ),
    ])
}

#[test]
fn paragraphs_become_passages() {
    let item = r#"<w:numPr><w:numId w:val="2"/></w:numPr>"#;
    let body = [
        paragraph(r#"<w:pStyle w:val="10"/>"#, "目录项"),
        paragraph(r#"<w:pStyle w:val="1"/>"#, "缘起"),
        "<w:p><w:r><w:t>那年 R&amp;D </w:t></w:r><w:del><w:r><w:delText>删了</w:delText></w:r></w:del>\
         <w:r><w:instrText>PAGE</w:instrText></w:r><w:ins><w:r><w:t>很&#x5FD9;。</w:t></w:r></w:ins></w:p><w:p/>".to_owned(),
        paragraph(item, "先做") + &paragraph(item, "再说"),
        paragraph(r#"<w:pStyle w:val="Quote"/>"#, "子曰。"),
        format!("<w:tbl>{}{}</w:tbl>", paragraph("", "姓名"), paragraph("", "表里的总结。")),
    ];
    let (typed, report) = read("a.docx", docx(&body.concat()));
    assert_eq!(texts(&typed), ["# 缘起\n那年 R&D 很忙。", "1. 先做\n2. 再说", "表里的总结。"]);
    assert_eq!((report.format.name(), typed[0].origin), ("docx", Origin::Document));
    assert_eq!(typed[0].at.unwrap().timestamp(), 1772582400);
}

#[test]
fn a_malformed_document_teaches_nothing() {
    assert_says(
        &refusal("a.docx", docx(&(paragraph("", "一段。") + "<w:p>"))),
        &["word/document.xml", "damaged"],
    );
}

#[test]
fn the_main_part_is_found_by_its_relationship_and_a_text_box_is_read_once() {
    let boxed = format!("<w:txbxContent>{}</w:txbxContent>", paragraph("", "框里的话。"));
    let body = format!(
        "<w:document><w:p><w:r><w:t>前半句，</w:t><mc:AlternateContent><mc:Choice><w:drawing>{boxed}</w:drawing></mc:Choice>\
         <mc:Fallback>{boxed}</mc:Fallback></mc:AlternateContent><w:t>后半句。</w:t></w:r></w:p></w:document>"
    );
    let relationship = r#"<Relationships><Relationship Type="x/officeDocument" Target="/word/main.xml"/></Relationships>"#;
    let (typed, _) =
        read("a.docx", zip(&[("_rels/.rels", relationship), ("word/main.xml", &body)]));
    assert_eq!(texts(&typed), ["框里的话。", "前半句，后半句。"]);
}

#[test]
fn of_a_chat_in_tables_only_the_owners_side_is_read() {
    let bubble = |left: &str, right: &str| {
        format!(
            "<w:tbl><w:tc>{}</w:tc><w:tc>{}</w:tc></w:tbl>",
            paragraph("", left),
            paragraph("", right)
        )
    };
    let body = [bubble("", "在吗？"), bubble("在，你说", ""), bubble("", "明天见！")].concat();
    assert_eq!(texts(&read("a.docx", docx(&body)).0), ["在，你说"]);
}
