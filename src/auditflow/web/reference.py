"""The API's documentation, drawn from its OpenAPI document. Swagger UI would need a CDN."""

from typing import Any

from fastapi import APIRouter, Request, Response

from auditflow.web.responses import page

router = APIRouter(include_in_schema=False)


@router.get("/docs")
def docs(request: Request) -> Response:
    return page(request, "docs.html", api=request.app.openapi(), words=_type_words)


def _type_words(schema: dict[str, Any]) -> list[tuple[str, bool]]:
    """A JSON Schema type as words. The flag marks a schema's name, which becomes a link."""
    if reference := schema.get("$ref"):
        return [(reference.rpartition("/")[2], True)]
    if choices := schema.get("anyOf"):
        return [word for choice in choices for word in (("or", False), *_type_words(choice))][1:]
    if "items" in schema:
        return [("list of", False), *_type_words(schema["items"])]
    if "enum" in schema:
        return [(" | ".join(map(str, schema["enum"])), False)]
    return [("file" if "contentMediaType" in schema else schema.get("type", "any"), False)]
