#pragma once
#include <array>
#include <ostream>

#include "runtime/whole_file.hpp"

namespace migoi::driver {

/// An output stream into a draft, for what is too long to gather in memory.
class DraftStream : private std::streambuf {
public:
    explicit DraftStream(runtime::Draft draft) : draft_(std::move(draft)) { sync(); }

    [[nodiscard]] std::ostream& out() { return out_; }

    /// Gives the first error in writing instead, if there was one.
    Result<Done> commit() { return sync() == 0 ? draft_.commit() : written_; }

private:
    int sync() final {
        if (written_) written_ = draft_.append({pbase(), pptr()});
        setp(buffer_.data(), buffer_.data() + buffer_.size());
        return written_ ? 0 : -1;
    }

    int overflow(int byte) final {
        if (sync() != 0) return std::char_traits<char>::eof();
        return byte == std::char_traits<char>::eof() ? 0 : sputc(static_cast<char>(byte));
    }

    runtime::Draft draft_;
    Result<Done> written_ = Done{};
    std::array<char, 8192> buffer_{};
    std::ostream out_{this};
};

}  // namespace migoi::driver
