// JSON-RPC. A thread reads ahead, so that the server can see a cancellation, or more typing, before it starts on a job.
#pragma once
#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <nlohmann/json.hpp>
#include <optional>
#include <thread>

namespace migoi::lsp {

using Json = nlohmann::json;

/// What a request is answered with, if its handler throws this.
struct Failure {
    enum Code : int {
        parse_error = -32700,
        invalid_request = -32600,
        method_not_found = -32601,
        invalid_params = -32602,
        internal_error = -32603,
        not_initialised = -32002,
        cancelled = -32800,
        request_failed = -32803,
    };

    Code code;
    std::string message;
};

/// Null if there is no such member, or no such object on the way.
const Json& member(const Json& object, std::initializer_list<const char*> path);

/// A request, a notification, or something that should have been one.
struct Message {
    std::optional<Json> id;  ///< A number, a string, or null if it could not be read. Nothing for a notification.
    std::string method;
    Json params;
    std::optional<Failure> failure;
};

class Connection {
public:
    Connection(std::istream& in, std::ostream& out);
    Connection(const Connection&) = delete;
    Connection& operator=(const Connection&) = delete;
    /// Waits for `exit` or the end of the input.
    ~Connection() { reader_.join(); }

    /// Nothing if none comes in that time. The end of the input comes as `exit`.
    std::optional<Message> receive(std::chrono::milliseconds patience);

    void answer(const Json& id, Json result);
    void refuse(const Json& id, const Failure& failure);
    void notify(const char* method, Json params);
    /// The answer is ignored.
    void request(const char* method, Json params);

private:
    void read_all(std::istream& in);
    void enqueue(Message message);
    void send(Json message);

    std::ostream& out_;
    int requests_ = 0;
    std::mutex mutex_;
    std::condition_variable arrival_;
    std::deque<Message> queue_;
    std::thread reader_;
};

}  // namespace migoi::lsp
