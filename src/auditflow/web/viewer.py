"""A filing as it was filed, with its findings and ties."""

from fastapi import APIRouter

from auditflow.web.responses import api_router

router = APIRouter(include_in_schema=False)
api = api_router()
