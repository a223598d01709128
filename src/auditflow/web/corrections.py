"""Accepting repairs, and downloading the corrected draft."""

from fastapi import APIRouter

from auditflow.web.responses import api_router

router = APIRouter(include_in_schema=False)
api = api_router()
