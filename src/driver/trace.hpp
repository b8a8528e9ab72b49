// Where every body is in every frame, as CSV.
#pragma once
#include <iosfwd>

#include "driver/run.hpp"

namespace migoi::driver {

class Trace {
public:
    /// Writes the header. The first entity has rows only `with_emitter`, and then also if it has no body.
    Trace(std::ostream& out, bool with_emitter);

    /// The rows of the frame just stepped, oldest entity first. An id is the entity's number in order of creation.
    void add_frame(const Run& run);

private:
    std::ostream& out_;
    bool with_emitter_;
    std::vector<const runtime::EntityRecord*> entities_;
};

}  // namespace migoi::driver
