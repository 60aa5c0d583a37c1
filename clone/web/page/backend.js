// The way to the backend that served the page, as `clone/transport` has it on the desktop.

const LOGIN_KEY = "soccar-login";

/**
 * @param {Controller} controller
 * @param {() => void} wake Called for each arrival, since a hidden page has no frames.
 */
export function connect(controller, wake) {
  /** @type {[string, string][]} */
  const arrived = [];
  /** @type {WebSocket | undefined} */
  let socket;
  const arrive = (/** @type {string} */ kind, text = "") => {
    arrived.push([kind, text]);
    wake();
  };
  const close = () => {
    if (socket) socket.onopen = socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = undefined;
  };
  controller.set_backend(location.origin, {
    /**
     * @param {string} path
     * @param {string} build
     * @param {string} body
     */
    async post(path, build, body) {
      try {
        const reply = await fetch(path, { method: "POST", headers: { PsyBuildID: build }, body });
        if (reply.ok) arrive("posted", await reply.text());
        else arrive("unposted", reply.status < 500 ? "this site has none" : `it answers with status ${reply.status}`);
      } catch {
        arrive("unposted", `nothing answers at ${location.host}`);
      }
    },
    /**
     * @param {string} session
     * @param {string} token
     */
    open(session, token) {
      close();
      // The page knows better than a backend behind a proxy how it is reached.
      socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`, ["psynet", `${session}.${token}`]);
      socket.onopen = () => arrive("opened");
      socket.onmessage = ({ data }) => arrive("text", String(data));
      socket.onclose = ({ reason }) => arrive("closed", reason);
    },
    send: (/** @type {string} */ text) => void (socket?.readyState === WebSocket.OPEN && socket.send(text)),
    close,
    arrivals: () => arrived.splice(0),
    read_login: () => localStorage.getItem(LOGIN_KEY) ?? undefined,
    write_login: (/** @type {string} */ text) => localStorage.setItem(LOGIN_KEY, text),
  });

  return {
    /** So that a script or a test can see how the account stands. */
    report() {
      const account = controller.account() ?? "";
      if ((document.body.dataset.account ?? "") !== account) document.body.dataset.account = account;
    },
  };
}
