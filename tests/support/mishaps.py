"""What can befall one message from a tab to the server, made to happen on cue."""

from streamlit.proto.BackMsg_pb2 import BackMsg


def dropped(frame):
    return None


def naming_another_page(frame):
    """As one does that crosses a change of page."""
    message = BackMsg.FromString(frame)
    message.rerun_script.page_script_hash, message.rerun_script.page_name = "", "data"
    return message.SerializeToString()


def befall(tab, word, mishap):
    """To the first message that holds `word`. Returns a list, which then holds that message."""
    met = []

    def relay(near):
        far = near.connect_to_server()

        def send(frame):
            if word in frame and not met:
                met.append(frame)
                frame = mishap(frame)
            if frame:
                far.send(frame)

        near.on_message(send)

    tab.route_web_socket("**/stream", relay)
    return met
