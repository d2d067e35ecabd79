//! The page's files, which are part of the binary.

use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use include_dir::{Dir, include_dir};

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/page");

pub(crate) async fn serve(uri: Uri) -> Response {
    let path = if uri.path() == "/" { "index.html" } else { uri.path().trim_start_matches('/') };
    let Some(file) = PAGE.get_file(path) else {
        return (StatusCode::NOT_FOUND, "There is no such page.").into_response();
    };
    let media_type = mime_guess::from_path(path).first_or_octet_stream();
    ([(header::CONTENT_TYPE, media_type.as_ref())], file.contents()).into_response()
}
