"""A camera's address, as people type it and as it may be shown to them again."""

import re
from urllib.parse import quote, urlsplit

from scorer.core.errors import InvalidInput
from scorer.core.words import tr

HIDDEN = "***"
_SCHEMES = ("http", "https", "rtsp", "rtsps", "rtmp")
_LACKS_SCHEME = re.compile(r"([^/:]*(:.*)?@)?(\d+(\.\d+){3}(:\d+)?|[\w.-]+:\d+)(/.*)?")
_LOGIN = re.compile(r"(?P<name>[^:/?#]*):(?P<password>.*)@(?P<rest>[^@]*)")
_HOST_FIRST = re.compile(r"([^/?#]*@)?(?P<host>[\w.-]+|\[[\w:%]+\])(:\d+)?([/?][^#]*)?")
# Cameras take a password before the host, or as a value in the path or the query.
_PASSWORDS = re.compile(r"(?i)(://[^:/]*:)([^/]*)(?=@)|((?:pas|pwd|key|token|auth)\w*=)([^&]+)")


class UnclearPassword(InvalidInput):
    """The address can be read in two ways, and one of them would send the password astray."""


def stream_url(typed: str) -> str | None:
    """None if it is no stream's address. No refusal repeats it, since it may hold a password."""
    text = typed.strip().strip("\"'<>")
    if "://" not in text and _LACKS_SCHEME.fullmatch(text):  # as a camera app shows its address
        text = f"http://{text}"
    scheme, _, rest = text.partition("://")
    if scheme.lower() not in _SCHEMES:
        return None
    url = f"{scheme.lower()}://{_with_password_escaped(rest)}".replace(" ", "%20")
    try:
        address = urlsplit(url)
        return url if address.hostname and address.port != 0 else None
    except ValueError:
        return None


def hidden(url: str) -> str:
    """For a paired page, to edit. A log gets less: see `parsing.without_passwords`."""
    return _PASSWORDS.sub(lambda found: (found[1] or found[3]) + HIDDEN, url)


def restored(edited: str, before: str) -> str:
    """Puts back the passwords that `hidden` took out, but never sends them to another camera."""
    if HIDDEN not in edited:
        return edited
    if urlsplit(edited).hostname != urlsplit(before).hostname:
        raise InvalidInput(tr("that is another camera, so type its password in place of ***"))
    known = {key: login or value for _, login, key, value in _PASSWORDS.findall(before)}

    def put_back(found: re.Match[str]) -> str:
        password = known.get(found[3] or "")
        return found[0].replace(HIDDEN, password) if password else found[0]

    return _PASSWORDS.sub(put_back, edited)


def _with_password_escaped(rest: str) -> str:
    """A password may hold #, / or ?, each of which would end the host. A query may hold an @."""
    login = _LOGIN.fullmatch(rest)
    if not login or not re.search("[#/?]", login["password"]):
        return rest
    if as_typed := _HOST_FIRST.fullmatch(rest):
        if re.search(r"[.:]|^localhost$", as_typed["host"]):
            return rest
        raise UnclearPassword(
            tr("in a camera's password, write / as %2F, ? as %3F, # as %23 and @ as %40")
        )
    return f"{login['name']}:{quote(login['password'], safe='%')}@{login['rest']}"
