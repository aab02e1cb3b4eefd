"""Everything that can go wrong, as a status and one shape of JSON."""

import sqlite3
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException

from rulelang.analysis.odds import OddsError
from rulelang.engine.prompts.prompt import IllegalAnswer
from rulelang.frontends.http.responses import Code, Problem
from rulelang.language.diagnostics import RulesError, suggestion

_STATUS: dict[Code, int] = {
    "bad_request": 400,
    "bad_token": 401,
    "forbidden": 403,
    "not_found": 404,
    "stale": 409,
    "unconfirmed": 409,
    "too_large": 413,
    "illegal": 422,
    "mistakes": 422,
    "no_odds": 422,
    "too_slow": 422,
    "unavailable": 503,
}
_HEADERS = {"bad_token": {"WWW-Authenticate": "Bearer"}, "unavailable": {"Retry-After": "5"}}
_MOST_FAULTS = 5


class Refusal(Exception):
    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


EXPECTED = (Refusal, RulesError, IllegalAnswer, OddsError, RequestValidationError, HTTPException, sqlite3.Error)


def refusal(error: Code, message: str, **details: Any) -> Refusal:
    return Refusal(Problem(error=error, message=message, **details))


def too_slow(seconds: float, advice: str = "") -> Refusal:
    return refusal("too_slow", f"this takes longer than the limit of {seconds:g} seconds{advice}")


def busy(why: str) -> Refusal:
    return refusal("unavailable", f"{why}; try again soon")


def worker_stopped() -> Refusal:
    return refusal("unavailable", "the worker process stopped; it may have run out of memory")


def check_known(what: str, name: str, names: Iterable[str]) -> None:
    if name not in (known := list(names)):
        hint = suggestion(name, known) or "there are none"
        raise refusal("bad_request", f'there is no {what} called "{name[:100]}"; {hint}')


def problem_of(error: Exception) -> Problem:
    match error:
        case Refusal():
            return error.problem
        case RulesError(diagnostics=found):
            return Problem(error="mistakes", message=found[0].message, diagnostics=list(map(asdict, found)))
        case IllegalAnswer():
            return Problem(error="illegal", message=error.message, reasons=list(map(asdict, error.reasons)))
        case OddsError():
            question = error.question
            return Problem(error="no_odds", message=str(error), question=question)
        case RequestValidationError():
            faults = [f"{'.'.join(map(str, f['loc']))[:200]}: {f['msg']}" for f in error.errors()[:_MOST_FAULTS]]
            return Problem(error="bad_request", message="; ".join(faults))
        case HTTPException():
            return Problem(error="not_found" if error.status_code == 404 else "bad_request", message=error.detail)
        case sqlite3.Error():
            return Problem(error="unavailable", message=f"the database cannot be used: {error}")
    raise error


def response_for(error: Exception) -> Response:
    problem = problem_of(error)
    status, headers = _STATUS[problem.error], _HEADERS.get(problem.error, {})
    if isinstance(error, HTTPException):
        status, headers = error.status_code, dict(error.headers or {})
    return Response(problem.model_dump_json(), status, headers, "application/json")


async def handle(request: Request, error: Exception) -> Response:
    return response_for(error)


def documented(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`."""
    return {
        status: {"model": Problem, "description": ", ".join(code for code in _STATUS if _STATUS[code] == status)}
        for status in statuses
    }
