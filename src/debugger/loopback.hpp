// The calls with an address, which are alike in POSIX and on Windows. Only the two files of sockets include it.
#pragma once
#include <cstdint>

#ifdef _WIN32
#include "core/windows.hpp"

// They need the definitions that precede `windows.h`.
#include <winsock2.h>
#include <ws2tcpip.h>
#else
#include <netinet/in.h>
#include <sys/socket.h>
#endif

namespace migoi::debugger::loopback {

inline sockaddr_in address_of(std::uint16_t port) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(port);
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    return address;
}

template <class Native>
bool listen(Native socket, std::uint16_t port) {
    const sockaddr_in address = address_of(port);
    return ::bind(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0 &&
           ::listen(socket, SOMAXCONN) == 0;
}

template <class Native>
bool connect(Native socket, std::uint16_t port) {
    const sockaddr_in address = address_of(port);
    return ::connect(socket, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
}

template <class Native>
std::uint16_t port_of(Native socket) {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(socket, reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
}

}  // namespace migoi::debugger::loopback
