"""What a user may do on a server that a class shares."""


def may_download() -> bool:
    return True
