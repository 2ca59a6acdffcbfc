// A worker that signs events, which would otherwise hold up the drawing that answers a tap.
import { finalizeEvent } from "nostr-tools/pure";

onmessage = ({ data: [event, secret], ports: [port] }) => port.postMessage(finalizeEvent(event, secret));
