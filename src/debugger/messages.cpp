#include "debugger/messages.hpp"

#include "driver/protocol/framing.hpp"

namespace migoi::debugger {
namespace {

const Json& typed_part(const Json& object, const char* key, bool (Json::*is_right)() const noexcept, const char* what) {
    const Json& found = part(object, key);
    if (!found.is_null() && !(found.*is_right)()) throw Failure{"`" + std::string(key) + "` must be " + what};
    return found;
}

Mail decode(const Result<std::string>& body, Peer peer) {
    if (!body) return {Mail::Kind::malformed, {}, body.error().message};
    // Copying and writing JSON recurse.
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) { return depth < 64; };
    Json message = Json::parse(*body, is_shallow, false);
    if (!message.is_object()) return {Mail::Kind::malformed, {}, "a message is one JSON object, in UTF-8"};
    const Json& arguments = part(message, "arguments");
    const bool is_request = part(message, "type") == "request" && part(message, "seq").is_number_integer() &&
                            part(message, "command").is_string() && (arguments.is_null() || arguments.is_object());
    if (is_request || peer == Peer::game) return {Mail::Kind::message, std::move(message), {}, peer == Peer::game};
    return {Mail::Kind::malformed, std::move(message),
            R"(a request has `"type": "request"`, a `seq`, a `command`, and perhaps an object of `arguments`)"};
}

Json response_to(const Json& request, bool is_success, Json body) {
    const Json& seq = part(request, "seq");
    const Json& command = part(request, "command");
    return {{"type", "response"},
            {"request_seq", seq.is_number_integer() ? seq : Json(0)},
            {"command", command.is_string() ? command : Json("")},
            {"success", is_success},
            {"body", std::move(body)}};
}

void write_json(std::ostream& out, const Json& message) {
    protocol::write_message(out, message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

const Json& part(const Json& object, const char* key) {
    static const Json absent;
    const auto found = object.find(key);
    return found != object.end() ? *found : absent;
}

bool flag_in(const Json& object, const char* key, bool otherwise) {
    const Json& found = typed_part(object, key, &Json::is_boolean, "true or false");
    return found.is_null() ? otherwise : found.get<bool>();
}

std::string text_in(const Json& object, const char* key) {
    const Json& found = typed_part(object, key, &Json::is_string, "a string");
    return found.is_null() ? "" : found.get<std::string>();
}

std::uint32_t count_in(const Json& object, const char* key, std::uint32_t otherwise) {
    const Json& found = typed_part(object, key, &Json::is_number_unsigned, "a whole number that is not negative");
    if (found.is_null()) return otherwise;
    return static_cast<std::uint32_t>(std::min<std::uint64_t>(found.get<std::uint64_t>(), INT32_MAX));
}

const Json::array_t& list_in(const Json& object, const char* key) {
    static const Json::array_t empty;
    const Json& found = typed_part(object, key, &Json::is_array, "a list");
    return found.is_null() ? empty : found.get_ref<const Json::array_t&>();
}

bool Mail::is_request(std::string_view command) const {
    return kind == Kind::message && !is_from_game && text_in(message, "command") == command;
}

void Inbox::add(Mail mail) {
    const std::lock_guard lock(mutex_);
    queue_.push_back(std::move(mail));
    has_mail_ = true;
    arrival_.notify_one();
}

Mail Inbox::take() {
    std::unique_lock lock(mutex_);
    arrival_.wait(lock, [&] { return !queue_.empty(); });
    Mail mail = std::move(queue_.front());
    queue_.pop_front();
    has_mail_ = !queue_.empty();
    return mail;
}

void read_mail(std::istream& in, Peer peer, Inbox& inbox) {
    protocol::MessageReader reader(in);
    bool is_trusted = peer == Peer::editor;
    while (const std::optional<Result<std::string>> body = reader.next()) {
        Mail mail = decode(*body, peer);
        if (mail.kind == Mail::Kind::malformed && !is_trusted) break;
        is_trusted = peer != Peer::game;
        const bool is_last = mail.is_request("disconnect");
        inbox.add(std::move(mail));
        if (is_last) break;
    }
    inbox.add({.is_from_game = peer == Peer::game});
}

void Outbox::send(Json message) {
    const std::lock_guard lock(mutex_);
    message["seq"] = ++sent_;
    write_json(out_, message);
}

void Outbox::pass_on(const Json& message) {
    const std::lock_guard lock(mutex_);
    write_json(out_, message);
}

void Outbox::answer(const Json& request, Json body) { send(response_to(request, true, std::move(body))); }

void Outbox::refuse(const Json& request, const std::string& why) {
    const bool starts = part(request, "command") == "launch" || part(request, "command") == "attach";
    Json response = response_to(request, false, {{"error", {{"id", 1}, {"format", why}, {"showUser", starts}}}});
    response["message"] = why;
    send(std::move(response));
}

void Outbox::tell(const char* event, Json body) {
    send({{"type", "event"}, {"event", event}, {"body", std::move(body)}});
}

void Outbox::show(const char* category, std::string_view text) {
    tell("output", {{"category", category}, {"output", std::string(text)}});
}

Line::Line(Socket socket, Peer peer, Inbox& inbox)
    : socket_(std::move(socket)), reader_([this, peer, &inbox] { read_mail(in_, peer, inbox); }) {}

Line::~Line() {
    socket_.shut_down();
    reader_.join();
}

Line::int_type Line::underflow() {
    const std::size_t count = socket_.receive(received_);
    setg(received_.data(), received_.data(), received_.data() + count);
    return count != 0 ? traits_type::to_int_type(received_[0]) : traits_type::eof();
}

std::streamsize Line::xsputn(const char* bytes, std::streamsize count) {
    for (std::string_view rest(bytes, static_cast<std::size_t>(count)); !rest.empty();) {
        const std::size_t sent = socket_.send(rest);
        if (sent == 0) return 0;
        rest.remove_prefix(sent);
    }
    return count;
}

}  // namespace migoi::debugger
