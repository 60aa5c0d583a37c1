// The line to a match host, as `clone/transport` has it on the desktop, and links to matches.

const USUAL_PORT = "7777";
const WAKE_EVERY_MS = 16;
/** A data channel that has brought nothing for this long is not relied on. */
const DOUBT_AFTER_MS = 500;
/** More than this would only be stale by the time it went, or was read. */
const [MOST_BUFFERED_BYTES, MOST_ARRIVALS] = [12_000, 600];

/**
 * The host's address, and the one to call. A browser cannot pin a certificate, so it calls such a host through its backend.
 * @param {string} host
 * @returns {[URL, URL]}
 */
function addressesOf(host) {
  const served = document.querySelector("meta[name=match-host]")?.getAttribute("content") ?? "";
  const [asked, fragment] = (host.trim() || served).split("#");
  const named = /^(:\d+)?$/.test(asked) ? location.hostname + asked : asked;
  const hasScheme = /^wss?:\/\//.test(named);
  const address = new URL(hasScheme ? named : `${location.protocol === "https:" ? "wss" : "ws"}://${named}`);
  if (!hasScheme && !/:\d+\/?$/.test(named)) address.port = USUAL_PORT;
  const relay = new URLSearchParams(fragment).get("relay");
  if (relay) return [address, new URL(`/match/${encodeURIComponent(relay)}`, location.origin.replace(/^http/, "ws"))];
  // A link may spell out the site's own host.
  return host.trim() && addressesOf("")[0].host === address.host ? [address, addressesOf("")[1]] : [address, address];
}

/** It lasts as long as the tab, so that a reload gets the same car back. */
function guestNumber() {
  const drawn = 1000 + Math.floor(9000 * Math.random());
  try {
    const number = Number(sessionStorage.getItem("soccar-guest")) || drawn;
    sessionStorage.setItem("soccar-guest", String(number));
    return number;
  } catch {
    return drawn;
  }
}

/**
 * The password is in the fragment, which no server or proxy is sent.
 * @param {string[][]} query
 * @param {string} password
 */
const linkTo = (query, password) => new URL(`?${new URLSearchParams(query)}${password && `#${new URLSearchParams({ password })}`}`, document.baseURI).href;

class Connection {
  /** @type {([Uint8Array, boolean] | [string])[]} */
  arrived = [];
  heardMs = -Infinity;

  /**
   * @param {[URL, URL]} addresses
   * @param {() => void} wake
   */
  constructor([address, called], wake) {
    this.wake = wake;
    let cause = `nothing answers at ${address.host}`;
    // A page is not told why a call failed.
    if (called === address && address.protocol === "wss:") cause += `. If its certificate is self-signed, open https://${address.host}/ and accept it`;
    this.socket = new WebSocket(called);
    // Until the host answers, no packet wakes the game. A hidden page's timers are too slow to do more.
    this.timer = setInterval(wake, WAKE_EVERY_MS);
    this.socket.binaryType = "arraybuffer";
    this.socket.onclose = () => this.arrived.push([cause]);
    // Whatever goes wrong with the data channel, the WebSocket serves alone.
    this.socket.onopen = () => {
      cause = "the connection was closed";
      this.offer(address).catch(() => {});
    };
    this.socket.onmessage = ({ data }) => {
      if (typeof data === "string") this.peer?.setRemoteDescription({ type: "answer", sdp: data }).catch(() => {});
      else this.take(data, true);
    };
  }

  /** @param {URL} address */
  async offer(address) {
    this.peer = new RTCPeerConnection();
    this.channel = this.peer.createDataChannel("game", { negotiated: true, id: 0, ordered: false, maxRetransmits: 0 });
    this.channel.binaryType = "arraybuffer";
    this.channel.onmessage = ({ data }) => {
      this.heardMs = performance.now();
      this.take(data, false);
    };
    const offer = await this.peer.createOffer();
    await this.peer.setLocalDescription(offer);
    this.socket.send(`${address.host}\n${offer.sdp}`);
  }

  /**
   * @param {ArrayBuffer} data
   * @param {boolean} bySocket
   */
  take(data, bySocket) {
    if (this.arrived.push([new Uint8Array(data), bySocket]) > MOST_ARRIVALS) this.arrived.shift();
    this.wake();
  }

  /** @param {Uint8Array<ArrayBuffer>} packet */
  send(packet) {
    const { channel, socket } = this;
    if (channel?.readyState === "open" && channel.bufferedAmount < MOST_BUFFERED_BYTES) channel.send(packet);
    const isDoubted = performance.now() - this.heardMs > DOUBT_AFTER_MS;
    if (isDoubted && socket.readyState === WebSocket.OPEN && socket.bufferedAmount < MOST_BUFFERED_BYTES) socket.send(packet);
  }
}

/**
 * Gives the game its line, and joins the match that the page's address names.
 * @param {Controller} controller
 * @param {URLSearchParams} query
 * @param {URLSearchParams} fragment
 * @param {() => void} wake Called for each packet, and now and then while there is a line.
 */
export function connect(controller, query, fragment, wake) {
  const usualHost = query.get("host") ?? "";
  /** @type {Connection | undefined} */
  let connection;
  /** @type {Connection["arrived"]} */
  let refusals = [];
  controller.set_line({
    /** @param {string} host */
    dial(host) {
      try {
        connection = new Connection(addressesOf(host.trim() || usualHost), wake);
      } catch {
        refusals = [[`${host || usualHost} is not an address that this page may call`]];
      }
    },
    /** @param {Uint8Array<ArrayBuffer>[]} lastWords */
    hangUp(lastWords) {
      if (connection?.socket.readyState === WebSocket.OPEN) for (const packet of lastWords) connection.socket.send(packet);
      clearInterval(connection?.timer);
      connection?.socket.close();
      connection?.peer?.close();
      connection = undefined;
    },
    send: (/** @type {Uint8Array<ArrayBuffer>} */ packet) => connection?.send(packet),
    arrivals: () => (connection?.arrived ?? refusals).splice(0),
  });

  if (query.has("join")) {
    const password = fragment.get("password") ?? query.get("password") ?? "";
    let key = "";
    const joining = { name: query.get("join"), password, team: query.get("team"), guest: guestNumber() };
    try {
      key = controller.join(JSON.stringify(joining));
    } catch (cause) {
      controller.notify(`This link leads to no match: ${cause}`);
    }
    // The password must not stay in view, or be sent to the server by a reload.
    if (password) history.replaceState(null, "", linkTo([...query].filter(([name]) => name !== "password"), key));
  }

  return {
    /** So that a script or a test can see how the match stands. */
    report() {
      const online = controller.online() ?? "";
      if ((document.body.dataset.online ?? "") !== online) document.body.dataset.online = online;
    },
    /**
     * @param {string} name
     * @param {string} password
     * @param {string} host
     */
    async invite(name, password, host) {
      const named = host.trim() || usualHost;
      const url = linkTo(Object.entries({ join: name, ...(named && { host: named }) }), password);
      history.replaceState(null, "", url);
      const copied = await navigator.clipboard?.writeText(url).then(() => true, () => false);
      controller.notify(copied ? "The link is on the clipboard." : "The link is in the address bar.");
    },
  };
}
