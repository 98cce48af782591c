#pragma once

#include "core/data/chunked_array.h"
#include "core/data/types.h"

#include <optional>
#include <variant>
#include <vector>

namespace coppice {

/// The rank of a value within its column, from 1. A label's code is its index plus 1.
using Code = std::uint32_t;
inline constexpr Code missingCode = 0;

/// A column as the narrowest integers that keep its order, so that learners never sort doubles.
class RankedColumn {
public:
    explicit RankedColumn(const ChunkedArray<double> &numbers);
    explicit RankedColumn(const ChunkedArray<LabelIndex> &labels);

    /// The cell that each code stands for: missing, and then ascending.
    const std::vector<double> &values() const { return m_values; }
    Code codeCount() const { return static_cast<Code>(m_values.size()); }
    bool hasMissing() const { return m_hasMissing; }

    /// The code that most of the rows have, as zero does in a sparse column, if there is one.
    std::optional<Code> dominantCode() const { return m_dominantCode; }

    /// Calls `use` with a pointer to the rows' codes, in whichever width they have.
    template <class Use>
    decltype(auto) withCodes(Use &&use) const
    {
        return std::visit([&](const auto &codes) -> decltype(auto) { return use(codes.data()); }, m_codes);
    }

private:
    template <class Pieces, class CodeOf>
    void storeCodes(const Pieces &pieces, CodeOf codeOf);

    std::vector<double> m_values{missingValue};
    std::variant<std::vector<std::uint8_t>, std::vector<std::uint16_t>, std::vector<std::uint32_t>> m_codes;
    std::optional<Code> m_dominantCode;
    bool m_hasMissing = false;
};

} // namespace coppice
