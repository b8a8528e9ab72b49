#ifndef _WIN32
#include <fcntl.h>
#include <netinet/tcp.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "debugger/loopback.hpp"
#include "debugger/sockets.hpp"

namespace migoi::debugger {
namespace {

int descriptor(std::intptr_t handle) { return static_cast<int>(handle); }

Error last_error() { return {std::generic_category().message(errno)}; }

void switch_on(int socket, int level, int option) {
    const int on = 1;
    setsockopt(socket, level, option, &on, sizeof on);
}

int configured(int socket, bool blocks) {
    if (socket < 0) return socket;
    fcntl(socket, F_SETFD, FD_CLOEXEC);
    fcntl(socket, F_SETFL, blocks ? 0 : O_NONBLOCK);
    switch_on(socket, IPPROTO_TCP, TCP_NODELAY);
    return socket;
}

template <class Transfer>
std::size_t despite_signals(Transfer transfer) {
    ssize_t count = transfer();
    while (count < 0 && errno == EINTR) count = transfer();
    return count > 0 ? static_cast<std::size_t>(count) : 0;
}

}  // namespace

Result<Socket> Socket::listen(std::uint16_t port) {
    const int made = configured(socket(AF_INET, SOCK_STREAM, 0), false);
    if (made < 0) return last_error();
    Socket own(made);
    switch_on(made, SOL_SOCKET, SO_REUSEADDR);
    if (!loopback::listen(made, port)) return last_error();
    return own;
}

Result<Socket> Socket::connect(std::uint16_t port) {
    const int made = configured(socket(AF_INET, SOCK_STREAM, 0), true);
    if (made < 0) return last_error();
    Socket own(made);
    if (!loopback::connect(made, port)) return last_error();
    return own;
}

Socket::~Socket() {
    if (handle_ != closed) close(descriptor(handle_));
}

std::uint16_t Socket::port() const { return loopback::port_of(descriptor(handle_)); }

std::optional<Socket> Socket::accept() const {
    const int accepted = configured(::accept(descriptor(handle_), nullptr, nullptr), true);
    return accepted >= 0 ? std::optional(Socket(accepted)) : std::nullopt;
}

std::size_t Socket::receive(std::span<char> bytes) const {
    return despite_signals([&] { return recv(descriptor(handle_), bytes.data(), bytes.size(), 0); });
}

std::size_t Socket::send(std::string_view bytes) const {
    return despite_signals([&] { return ::send(descriptor(handle_), bytes.data(), bytes.size(), MSG_NOSIGNAL); });
}

void Socket::shut_down() const { shutdown(descriptor(handle_), SHUT_RDWR); }

}  // namespace migoi::debugger
#endif
