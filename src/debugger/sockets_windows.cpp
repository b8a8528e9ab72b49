#ifdef _WIN32
#include <algorithm>
#include <climits>

#include "debugger/loopback.hpp"
#include "debugger/sockets.hpp"

namespace migoi::debugger {
namespace {

SOCKET native(std::intptr_t handle) { return static_cast<SOCKET>(handle); }

Error last_error() { return {std::system_category().message(WSAGetLastError())}; }

int length_of(std::size_t size) { return static_cast<int>(std::min<std::size_t>(size, INT_MAX)); }

void switch_on(SOCKET socket, int level, int option) {
    const BOOL on = TRUE;
    setsockopt(socket, level, option, reinterpret_cast<const char*>(&on), sizeof on);
}

std::intptr_t configured(SOCKET socket, bool blocks) {
    if (socket != INVALID_SOCKET) {
        SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
        u_long never_blocks = blocks ? 0 : 1;
        ioctlsocket(socket, static_cast<long>(FIONBIO), &never_blocks);
        switch_on(socket, IPPROTO_TCP, TCP_NODELAY);
    }
    return static_cast<std::intptr_t>(socket);
}

/// Winsock counts its users, and is left started.
std::intptr_t new_socket(bool blocks) {
    WSADATA unused;
    WSAStartup(MAKEWORD(2, 2), &unused);
    return configured(socket(AF_INET, SOCK_STREAM, IPPROTO_TCP), blocks);
}

}  // namespace

Result<Socket> Socket::listen(std::uint16_t port) {
    Socket own(new_socket(false));
    if (own.handle_ == closed) return last_error();
    const SOCKET made = native(own.handle_);
    switch_on(made, SOL_SOCKET, SO_EXCLUSIVEADDRUSE);
    if (!loopback::listen(made, port)) return last_error();
    return own;
}

Result<Socket> Socket::connect(std::uint16_t port) {
    Socket own(new_socket(true));
    if (own.handle_ == closed || !loopback::connect(native(own.handle_), port)) return last_error();
    return own;
}

Socket::~Socket() {
    if (handle_ != closed) closesocket(native(handle_));
}

std::uint16_t Socket::port() const { return loopback::port_of(native(handle_)); }

std::optional<Socket> Socket::accept() const {
    const std::intptr_t accepted = configured(::accept(native(handle_), nullptr, nullptr), true);
    return accepted != closed ? std::optional(Socket(accepted)) : std::nullopt;
}

/// Here a shutdown need not end a wait, so this waits in short turns.
std::size_t Socket::receive(std::span<char> bytes) const {
    constexpr int patience_in_milliseconds = 100;
    while (!is_shut_down_) {
        WSAPOLLFD waiting{native(handle_), POLLRDNORM, 0};
        if (WSAPoll(&waiting, 1, patience_in_milliseconds) == 0) continue;
        return static_cast<std::size_t>(std::max(recv(native(handle_), bytes.data(), length_of(bytes.size()), 0), 0));
    }
    return 0;
}

std::size_t Socket::send(std::string_view bytes) const {
    return static_cast<std::size_t>(std::max(::send(native(handle_), bytes.data(), length_of(bytes.size()), 0), 0));
}

void Socket::shut_down() const {
    is_shut_down_ = true;
    shutdown(native(handle_), SD_BOTH);
}

}  // namespace migoi::debugger
#endif
