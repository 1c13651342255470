"""The Flask application: its routes, its guards, and what becomes of an error."""

from importlib import import_module
from pkgutil import iter_modules

from flask import Flask, Response
from werkzeug.exceptions import HTTPException, NotFound, RequestEntityTooLarge

from pbp.model.errors import PbpError
from pbp.web import routes
from pbp.web.assets import STATIC
from pbp.web.desk import Desk
from pbp.web.forms.fields import FieldError
from pbp.web.guards import TOO_LARGE, guard
from pbp.web.responses import page, refuse

FAULT = "pbp ran into a fault of its own, and could not do that. Please report it, with what you were doing."


def create_app(desk: Desk) -> Flask:
    app = Flask(__name__, static_folder=STATIC, static_url_path="/static")
    app.extensions["pbp"] = desk
    guard(app, desk.memory, desk.port)
    for module in iter_modules(routes.__path__, f"{routes.__name__}."):
        app.register_blueprint(import_module(module.name).routes)

    @app.post("/quit")
    def quit() -> Response:
        response = page("stopped")
        response.call_on_close(desk.stop)
        return response

    @app.errorhandler(Exception)
    def explain(error: Exception) -> Response:
        match error:
            case FieldError():
                return refuse(str(error), 400, error.field)
            case PbpError():
                return refuse(str(error), 400)
            case RequestEntityTooLarge():
                return refuse(TOO_LARGE, 413)
            case NotFound(description=NotFound.description):
                return refuse("There is no such page.", 404)
            case HTTPException(code=int(status)):
                return refuse(str(error.description), status)
        app.logger.error("A fault in pbp", exc_info=error)
        return refuse(FAULT, 500)

    return app
