// The debugger's only calls on the operating system: TCP, on 127.0.0.1 and nowhere else.
#pragma once
#include <atomic>
#include <cstdint>
#include <span>
#include <string_view>

#include <migoi/result.hpp>

namespace migoi::debugger {

/// One thread may receive while another sends or shuts it down. No child process inherits it.
class Socket {
public:
    static Result<Socket> listen(std::uint16_t port);
    static Result<Socket> connect(std::uint16_t port);

    Socket(Socket&& other) noexcept : handle_(std::exchange(other.handle_, closed)) {}
    Socket& operator=(Socket&&) = delete;
    ~Socket();

    [[nodiscard]] std::uint16_t port() const;
    /// Nothing if no connection is waiting.
    [[nodiscard]] std::optional<Socket> accept() const;

    /// Waits for some bytes. 0 is the end.
    [[nodiscard]] std::size_t receive(std::span<char> bytes) const;
    /// Gives how many it has sent, and 0 once the other side has gone.
    [[nodiscard]] std::size_t send(std::string_view bytes) const;
    /// Ends a `receive` that is waiting.
    void shut_down() const;

private:
    static constexpr std::intptr_t closed = -1;

    explicit Socket(std::intptr_t handle) : handle_(handle) {}

    std::intptr_t handle_;
    mutable std::atomic<bool> is_shut_down_ = false;  ///< For Windows.
};

}  // namespace migoi::debugger
