#include "debugger/relay.hpp"

#include <map>

#include <migoi/debugger.hpp>

namespace migoi::debugger {
namespace {

Socket connect_for(const Json& arguments) {
    const std::uint32_t port = count_in(arguments, "port", DebugOptions{}.port);
    if (port == 0 || port > UINT16_MAX) throw Failure{"`port` is a number from 1 to 65535"};
    const std::string host = text_in(arguments, "host");
    if (!host.empty() && host != "127.0.0.1" && host != "localhost")
        throw Failure{"a game listens on 127.0.0.1 alone; forward the port to reach another machine"};
    Result<Socket> socket = Socket::connect(static_cast<std::uint16_t>(port));
    if (socket) return std::move(*socket);
    throw Failure{"no game listens on 127.0.0.1:" + std::to_string(port) + " (" + socket.error().message +
                  "); it has to call `migoi::Debugger::listen`"};
}

class Relay {
public:
    Relay(Socket socket, Inbox& inbox, Outbox& client) : game_(std::move(socket), Peer::game, inbox), client_(client) {}

    /// The client has had its answer to this one.
    void repeat(const Json& request) {
        game_.outbox().pass_on(request);
        ++repeats_;
    }

    void ask(const Json& request) {
        game_.outbox().pass_on(request);
        unanswered_.emplace(part(request, "seq"), request);
    }

    void tell(const Json& message) {
        const bool is_response = part(message, "type") == "response";
        if (part(message, "event") == "initialized") return;
        if (is_response && repeats_ > 0) {
            --repeats_;
            return;
        }
        if (is_response) unanswered_.erase(part(message, "request_seq"));
        has_ended_ = has_ended_ || part(message, "event") == "terminated";
        client_.send(message);
    }

    void lose_game() {
        for (const auto& [seq, request] : unanswered_)
            client_.refuse(request, "the game has closed the connection; it serves one debugger at a time");
        if (!has_ended_) client_.tell("terminated");
    }

private:
    Line game_;
    Outbox& client_;
    std::size_t repeats_ = 0;
    std::map<Json, Json> unanswered_;
    bool has_ended_ = false;
};

}  // namespace

bool relay(const Json& attach, const std::vector<Json>& answered, Inbox& inbox, Outbox& client) {
    Relay between(connect_for(part(attach, "arguments")), inbox, client);
    for (const Json& request : answered) between.repeat(request);
    between.ask(attach);
    while (true) {
        const Mail mail = inbox.take();
        if (mail.kind == Mail::Kind::end) {
            if (mail.is_from_game) between.lose_game();
            return !mail.is_from_game;
        }
        // The game may be busy elsewhere, and the end of the connection tells it as much.
        if (mail.is_request("disconnect")) {
            client.answer(mail.message, Json::object());
            return true;
        }
        if (mail.kind == Mail::Kind::malformed) {
            client.refuse(mail.message, mail.fault);
        } else {
            mail.is_from_game ? between.tell(mail.message) : between.ask(mail.message);
        }
    }
}

}  // namespace migoi::debugger
