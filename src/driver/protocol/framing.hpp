// Messages with a `Content-Length` header, as the protocols of language servers and debuggers send them.
#pragma once
#include <iosfwd>
#include <optional>
#include <string_view>

#include <migoi/result.hpp>

namespace migoi::protocol {

class MessageReader {
public:
    explicit MessageReader(std::istream& in) : in_(in) {}

    /// Waits for the next body. Nothing at the end of the input. A faulty header gives one error, and reading goes on
    /// at the next `Content-Length`.
    std::optional<Result<std::string>> next();

private:
    bool next_line(std::string& line);
    std::optional<Result<std::string>> body(std::size_t length);

    std::istream& in_;
    std::string put_back_;
    bool is_lost_ = false;  ///< An error has been given, and no message has come since.
};

/// Flushes, too.
void write_message(std::ostream& out, std::string_view body);

}  // namespace migoi::protocol
