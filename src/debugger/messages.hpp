// Messages of the Debug Adapter Protocol, on their way in and out.
#pragma once
#include <condition_variable>
#include <deque>
#include <istream>
#include <mutex>
#include <nlohmann/json.hpp>
#include <thread>

#include "debugger/sockets.hpp"

namespace migoi::debugger {

using Json = nlohmann::json;

/// What a request is answered with, if its handler throws this.
struct Failure {
    std::string message;
};

template <class T>
T or_fail(Result<T> result) {
    if (!result) throw Failure{result.error().message};
    return std::move(*result);
}

// The members of an object. One that is absent or null gives the default, and one of another type a `Failure`.
const Json& part(const Json& object, const char* key);
bool flag_in(const Json& object, const char* key, bool otherwise = false);
std::string text_in(const Json& object, const char* key);
/// From 0 to `INT32_MAX`.
std::uint32_t count_in(const Json& object, const char* key, std::uint32_t otherwise = 0);
const Json::array_t& list_in(const Json& object, const char* key);

struct Mail {
    enum class Kind : std::uint8_t { message, malformed, end };

    Kind kind = Kind::end;
    Json message;
    std::string fault;
    bool is_from_game = false;

    [[nodiscard]] bool is_request(std::string_view command) const;
};

class Inbox {
public:
    void add(Mail mail);
    /// Cheap enough to ask at every statement.
    [[nodiscard]] bool has_mail() const { return has_mail_.load(std::memory_order_relaxed); }
    /// Waits for some.
    Mail take();

private:
    std::mutex mutex_;
    std::condition_variable arrival_;
    std::deque<Mail> queue_;
    std::atomic<bool> has_mail_ = false;
};

/// Who is at the other end of a stream.
enum class Peer : std::uint8_t {
    editor,
    /// A client on a socket. Since a web page can reach that too, a first message that is malformed ends the stream.
    stranger,
    game,
};

/// Fills the inbox until the stream ends or a `disconnect` request has come, and then adds the end.
void read_mail(std::istream& in, Peer peer, Inbox& inbox);

/// Any thread may send.
class Outbox {
public:
    explicit Outbox(std::ostream& out) : out_(out) {}

    /// Gives it the next `seq`.
    void send(Json message);
    /// Leaves its `seq` as it is.
    void pass_on(const Json& message);
    void answer(const Json& request, Json body);
    void refuse(const Json& request, const std::string& why);
    void tell(const char* event, Json body = Json::object());
    void show(const char* category, std::string_view text);

private:
    std::mutex mutex_;
    std::ostream& out_;
    std::int64_t sent_ = 0;
};

/// A socket whose messages go to an inbox for as long as this lives.
class Line : private std::streambuf {
public:
    Line(Socket socket, Peer peer, Inbox& inbox);
    Line(const Line&) = delete;
    Line& operator=(const Line&) = delete;
    ~Line() override;

    [[nodiscard]] Outbox& outbox() { return outbox_; }

private:
    int_type underflow() override;
    std::streamsize xsputn(const char* bytes, std::streamsize count) override;

    Socket socket_;
    std::array<char, 4096> received_{};
    std::istream in_{this};
    std::ostream out_{this};
    Outbox outbox_{out_};
    std::thread reader_;
};

}  // namespace migoi::debugger
