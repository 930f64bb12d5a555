"""Telling a refused certificate from a lost connection: the two have different cures."""

from ssl import SSLCertVerificationError

from nbcore.errors import InputError


def report_refusal(error: BaseException, site: str) -> None:
    """Raise an InputError if a certificate is what lies behind a download's `error`."""
    cause: BaseException | None = error
    while cause and not isinstance(cause, SSLCertVerificationError):
        cause = cause.__cause__ or cause.__context__
    if cause:
        raise InputError(
            f"{site} answered, but its security certificate could not be verified, so nothing was "
            "downloaded. Check this computer's date, and sign in to the Wi-Fi if it asks. On a "
            "network that inspects traffic, set SSL_CERT_FILE to its certificate. With "
            "python.org's Python on a Mac, run Install Certificates.command."
        ) from error
