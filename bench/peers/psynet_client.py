"""A client of the backend, written from the protocol's description and not from its code.

Usage: psynet_client.py URL

It makes four accounts and leaves a ranked match unplayed, so give it a backend for testing.
"""

import base64
import hmac
import json
import secrets
import sys
import time
import urllib.request
from contextlib import ExitStack
from typing import Any

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

Json = dict[str, Any]

VERSION = "soccar.1"
RANKED_DOUBLES = 11
TIMEOUT_S = 10.0
SEARCH_TIMEOUT_S = 60.0


class Mismatch(Exception):
    """The backend did something that the protocol does not allow."""


def require(holds: bool, problem: str) -> None:
    if not holds:
        raise Mismatch(problem)


def build_id(version: str) -> int:
    # zlib's CRC-32 is the reflected one, and the game's is not.
    crc = 0xFFFFFFFF
    for byte in version.encode("utf-16-le"):
        crc ^= byte << 24
        for _ in range(8):
            crc = (crc << 1) ^ (0x104C11DB7 if crc >> 31 else 0)
    return int.from_bytes((crc ^ 0xFFFFFFFF).to_bytes(4), signed=True)


def sign(key: str, first: str, second: str, body: str) -> str:
    digest = hmac.digest(key.encode(), f"{first}\n{second}-{body}".encode(), "sha256")
    return base64.b64encode(digest).decode()


def result(service: str, answer: Json) -> Json:
    require("Result" in answer, f"{service} answered {answer}")
    return dict(answer["Result"])


def post(url: str, service: str, body: Json) -> Json:
    request = urllib.request.Request(
        f"{url.rstrip('/')}/rpc/{service.replace(' ', '/')}",
        json.dumps(body).encode(),
        {"PsyBuildID": str(build_id(VERSION)), "Content-Type": "application/json"},
    )
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=TIMEOUT_S) as response:
        return result(service, json.load(response))


class Player:
    """A new account, and its socket."""

    def __init__(self, url: str, sockets: ExitStack) -> None:
        self.name = f"Peer{secrets.token_hex(4)}"
        login = {"PlayerName": self.name, "Password": secrets.token_hex(12)}
        self.id: str = post(url, "Auth/SignUp v1", login)["PlayerID"]
        account = post(url, "Auth/SignIn v1", login)
        require(account["PlayerID"] == self.id, "signing in gave another account")
        ticket = {"PlayerID": self.id, "AuthTicket": account["AuthTicket"]}
        self.grant = post(url, "Auth/AuthPlayer v2", ticket)
        headers = {
            "PsySessionID": self.grant["SessionID"],
            "PsyToken": self.grant["PsyToken"],
        }
        self.socket = sockets.enter_context(
            connect(
                self.grant["PerConURLv2"],
                additional_headers=headers,
                proxy=None,
                open_timeout=TIMEOUT_S,
            )
        )
        self.last_number = 0
        # A push may overtake a response, so it is kept until it is asked for.
        self.pushes: list[tuple[str, Json]] = []

    def receive(self, deadline: float, awaited: str) -> tuple[dict[str, str], Json]:
        try:
            frame = self.socket.recv(max(0.0, deadline - time.monotonic()))
        except TimeoutError:
            raise Mismatch(f"{self.name} timed out waiting for {awaited}") from None
        if not isinstance(frame, str):
            raise Mismatch("a frame is not text")
        head, _, body = frame.partition("\r\n\r\n")
        headers = dict(line.split(": ", 1) for line in head.split("\r\n"))
        subject = headers.get("PsyResponseID") or headers["PsyService"]
        expected = sign(self.grant["ResponseKey"], subject, headers["PsyTime"], body)
        require(
            hmac.compare_digest(headers["PsySig"], expected),
            f"{subject} is wrongly signed",
        )
        return headers, json.loads(body)

    def ask(
        self, service: str, body: Json, *, replay: bool = False, key: str | None = None
    ) -> Json:
        if not replay:
            self.last_number += 1
        request_id, text = f"PsyNetMessage_X_{self.last_number}", json.dumps(body)
        signature = sign(key or self.grant["RequestKey"], request_id, service, text)
        self.socket.send(
            f"PsyRequestID: {request_id}\r\nPsyService: {service}\r\nPsySig: {signature}\r\n\r\n{text}"
        )
        deadline = time.monotonic() + TIMEOUT_S
        while True:
            headers, answer = self.receive(deadline, f"an answer to {service}")
            if "PsyResponseID" in headers:
                require(
                    headers["PsyResponseID"] == request_id,
                    f"{service} was answered out of order",
                )
                return answer
            self.pushes.append((headers["PsyService"], answer))

    def call(self, service: str, **body: object) -> Json:
        return result(service, self.ask(service, body))

    def push(
        self, service: str, kind: str | None = None, timeout_s: float = TIMEOUT_S
    ) -> Json:
        deadline = time.monotonic() + timeout_s
        while True:
            for index, (name, body) in enumerate(self.pushes):
                if name == service and body.get("NotificationType") == kind:
                    return self.pushes.pop(index)[1]
            headers, body = self.receive(deadline, f"the push {kind or service}")
            require("PsyResponseID" not in headers, "a response came to no request")
            self.pushes.append((headers["PsyService"], body))


def form_party(leader: Player, member: Player) -> str:
    party: str = leader.call("Party/CreateParty v1")["Info"]["PartyID"]
    leader.call("Party/SendPartyInvite v2", InviteeID=member.id, PartyID=party)
    invitation = member.push("Party/System", "PartyUserInvited")
    require(invitation["FromUserId"] == leader.id, f"the invitation is {invitation}")
    members = member.call("Party/JoinParty v1", PartyID=invitation["PartyID"])[
        "Members"
    ]
    roles = [(each["UserID"], each["Role"]) for each in members]
    require(
        roles == [(leader.id, "Owner"), (member.id, "Member")], f"the party is {roles}"
    )
    leader.push("Party/System", "PartyUserJoined")
    print("party: formed by invitation")

    # Not ASCII, so that the encoding inside the Base64 is checked too.
    message = "Bien joué!"
    member.call("Party/SendPartyChatMessage v1", Message=message, PartyID=party)
    for player in leader, member:
        chat = player.push("Party/System", "PartyChat")
        heard = chat["FromUserId"], base64.b64decode(chat["Content"]).decode()
        require(heard == (member.id, message), f"the chat arrived as {heard}")
    print("chat: pushed to both members")
    return party


def read_skills(player: Player) -> None:
    skills = player.call("Skills/GetPlayerSkill v1", PlayerID=player.id)["Skills"]
    playlists = sorted(skill["Playlist"] for skill in skills)
    require(playlists == [0, 10, 11, 13], f"the skills are for {playlists}")
    print(f"skills: for playlists {playlists}")
    board = player.call("Skills/GetSkillLeaderboard v1", Playlist=RANKED_DOUBLES)
    require(
        board["LeaderboardID"] == f"Skill{RANKED_DOUBLES}",
        f"the leaderboard is {board}",
    )
    print(
        f"leaderboard: {sum(len(each['Players']) for each in board['Platforms'])} players"
    )


def find_match(players: list[Player], party: str) -> None:
    leader, member, *solos = players
    leader.call(
        "Matchmaking/StartMatchmaking v2", Playlists=[RANKED_DOUBLES], PartyID=party
    )
    for solo in solos:
        solo.call("Matchmaking/StartMatchmaking v2", Playlists=[RANKED_DOUBLES])
    found = [
        player.push(
            "Reservations/ClientReservationMessage", timeout_s=SEARCH_TIMEOUT_S
        )["Reservation"]
        for player in players
    ]
    matches = {
        (each["ServerAddress"], each["JoinName"], each["Playlist"]) for each in found
    }
    require(len(matches) == 1, f"the reservations are for several matches: {matches}")
    for reservation in found:
        require(
            reservation["Playlist"] == RANKED_DOUBLES,
            "the match is of another playlist",
        )
        teams = {place["PlayerID"]: place["Team"] for place in reservation["Players"]}
        require(
            set(teams) == {player.id for player in players},
            f"the match has other players: {teams}",
        )
        require(
            sorted(teams.values()) == [0, 0, 1, 1], f"the teams are uneven: {teams}"
        )
        require(teams[leader.id] == teams[member.id], f"the party is split: {teams}")
        require(
            not any(place.get("JoinPassword") for place in reservation["Players"]),
            "passwords are shared",
        )
    print(
        f"match: one for all four at {found[0]['ServerAddress']}, with the party on one team"
    )


def check_refusals(player: Player) -> None:
    service = "Population/GetPopulation v1"
    player.call(service)
    for error, answer in (
        ("RequestReplayed", player.ask(service, {}, replay=True)),
        ("SignatureMismatch", player.ask(service, {}, key="not the key")),
    ):
        require(
            answer.get("Error", {}).get("Type") == error,
            f"expected {error}, not {answer}",
        )
        print(f"refused: {error}")
    # A refusal must not cost the socket.
    player.call(service)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit("usage: psynet_client.py URL")
    try:
        print(f"build id: {build_id(VERSION)}")
        with ExitStack() as sockets:
            players = [Player(sys.argv[1], sockets) for _ in range(4)]
            print(f"signed up and in: {', '.join(player.name for player in players)}")
            party = form_party(players[0], players[1])
            read_skills(players[0])
            find_match(players, party)
            check_refusals(players[0])
    except KeyError as field:
        sys.exit(f"failed: a message lacks {field}")
    except (Mismatch, OSError, ValueError, WebSocketException) as problem:
        sys.exit(f"failed: {problem}")
    print("passed: every response and push was correctly signed")


if __name__ == "__main__":
    main()
