#include "lsp/connection.hpp"

#include <charconv>

#include "driver/protocol/framing.hpp"

namespace migoi::lsp {
namespace {

/// An editor's text may hold half of a surrogate pair, which the parser refuses. U+FFFD is just as long.
void replace_lone_surrogates(std::string& json) {
    constexpr std::size_t length = 6;
    const auto half_at = [&](std::size_t at) {
        unsigned unit = 0;
        if (at + length <= json.size() && json.compare(at, 2, "\\u") == 0)
            std::from_chars(json.data() + at + 2, json.data() + at + length, unit, 16);
        return unit & 0xfc00U;
    };
    for (std::size_t at = json.find('\\'); at != std::string::npos; at = json.find('\\', at + 2)) {
        if (half_at(at) == 0xd800 && half_at(at + length) == 0xdc00) {
            at += length;
        } else if (half_at(at) == 0xd800 || half_at(at) == 0xdc00) {
            json.replace(at, length, "\\ufffd");
        }
    }
}

Message faulty(Json id, Failure::Code code, std::string why) {
    return {.id = std::optional<Json>(std::in_place, std::move(id)), .failure = Failure{code, std::move(why)}};
}

/// Nothing for the answer to one of our requests.
std::optional<Message> decode(std::string body) {
    replace_lone_surrogates(body);
    Json json = Json::parse(body, nullptr, false);
    if (json.is_discarded()) return faulty(nullptr, Failure::parse_error, "the message is not JSON in UTF-8");
    if (!json.is_object()) return faulty(nullptr, Failure::invalid_request, "a message is one JSON object");
    if (!json.contains("method") && (json.contains("result") || json.contains("error"))) return std::nullopt;
    const Json& id = member(json, {"id"});
    if (json.contains("id") && !id.is_number_integer() && !id.is_string())
        return faulty(nullptr, Failure::invalid_request, "an `id` is an integer or a string");
    const Json& method = member(json, {"method"});
    if (!method.is_string() || member(json, {"jsonrpc"}) != "2.0")
        return faulty(id, Failure::invalid_request, R"(a message needs `"jsonrpc": "2.0"` and a `method`)");
    Message message{.method = method.get<std::string>()};
    if (!id.is_null()) message.id.emplace(id);
    message.params = std::move(json["params"]);
    return message;
}

}  // namespace

const Json& member(const Json& object, std::initializer_list<const char*> path) {
    static const Json absent;
    const Json* at = &object;
    for (const char* key : path) {
        const auto found = at->find(key);
        if (found == at->end()) return absent;
        at = &*found;
    }
    return *at;
}

Connection::Connection(std::istream& in, std::ostream& out) : out_(out), reader_([this, &in] { read_all(in); }) {}

void Connection::read_all(std::istream& in) {
    protocol::MessageReader reader(in);
    while (std::optional<Result<std::string>> body = reader.next()) {
        std::optional<Message> message =
            *body ? decode(std::move(**body)) : faulty(nullptr, Failure::parse_error, body->error().message);
        if (message && message->method == "exit") break;
        if (message) enqueue(std::move(*message));
    }
    enqueue({.method = "exit"});
}

void Connection::enqueue(Message message) {
    const std::lock_guard lock(mutex_);
    if (message.method == "$/cancelRequest" && !message.id) {
        const Json& id = member(message.params, {"id"});
        for (Message& waiting : queue_) {
            const bool can_cancel = waiting.id && !waiting.failure && waiting.method != "initialize";
            if (can_cancel && *waiting.id == id) waiting.failure = {Failure::cancelled, "the request was cancelled"};
        }
        return;
    }
    queue_.push_back(std::move(message));
    arrival_.notify_one();
}

std::optional<Message> Connection::receive(std::chrono::milliseconds patience) {
    std::unique_lock lock(mutex_);
    if (!arrival_.wait_for(lock, patience, [&] { return !queue_.empty(); })) return std::nullopt;
    Message message = std::move(queue_.front());
    queue_.pop_front();
    return message;
}

void Connection::send(Json message) {
    message["jsonrpc"] = "2.0";
    protocol::write_message(out_, message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

void Connection::answer(const Json& id, Json result) { send({{"id", id}, {"result", std::move(result)}}); }

void Connection::refuse(const Json& id, const Failure& failure) {
    send({{"id", id}, {"error", {{"code", static_cast<int>(failure.code)}, {"message", failure.message}}}});
}

void Connection::notify(const char* method, Json params) { send({{"method", method}, {"params", std::move(params)}}); }

void Connection::request(const char* method, Json params) {
    send({{"id", ++requests_}, {"method", method}, {"params", std::move(params)}});
}

}  // namespace migoi::lsp
