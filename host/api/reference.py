"""The API's OpenAPI description, and a page that shows it. FastAPI's own pages load scripts from the internet."""

from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.responses import HTMLResponse
from jinja2 import Environment

from .refusals import CAUSES

Schema = dict[str, Any]

FROM_THE_GATE = ("401", "403", "429")


class DescribedApp(FastAPI):
    def openapi(self) -> Schema:
        """With what no route can know: the gate's token and refusals, and our wording of a malformed request."""
        described = super().openapi()
        parts = described.setdefault("components", {})
        parts["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
        described["security"] = [{"token": []}]
        for unused in ("HTTPValidationError", "ValidationError"):
            parts["schemas"].pop(unused, None)
        body = {"application/json": {"schema": {"$ref": "#/components/schemas/Refusal"}}}
        for methods in described["paths"].values():
            for route in methods.values():
                for status, cause in CAUSES.items():
                    if status in FROM_THE_GATE or status in route["responses"]:
                        route["responses"][status] = {"description": cause, "content": body}
        return described


def reference_routes(app: FastAPI, templates: Environment) -> APIRouter:
    routes = APIRouter(prefix="/api")

    @routes.get("/openapi.json")
    def openapi() -> Schema:
        """This description, as OpenAPI 3.1."""
        return app.openapi()

    @routes.get("/docs", response_class=HTMLResponse)
    def docs() -> str:
        """This description, as a page."""
        return templates.get_template("reference.html").render(api=app.openapi())

    return routes
