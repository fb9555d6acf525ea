"""Answers that a browser saves as a file."""

from fastapi.responses import Response


def download(name: str, content: str | bytes, media_type: str) -> Response:
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def csv_download(name: str, text: str) -> Response:
    # Without the BOM, Excel takes the file for the computer's own code page.
    return download(name, text.encode("utf-8-sig"), "text/csv")
