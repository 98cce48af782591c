#pragma once

#include <bit>
#include <cstdint>

namespace coppice {

/// The generator that Java's specification lays down, so that a seed deals the folds that it deals in Weka.
class JavaRandom {
public:
    explicit JavaRandom(std::int64_t seed)
        : m_state((static_cast<std::uint64_t>(seed) ^ multiplier) & stateMask)
    {
    }

    std::int32_t nextInt() { return static_cast<std::int32_t>(nextBits(32)); }

    /// Uniform in [0, bound), for a bound below 2^31.
    std::uint32_t nextBelow(std::uint32_t bound)
    {
        if (std::has_single_bit(bound))
            return static_cast<std::uint32_t>((std::uint64_t{bound} * nextBits(31)) >> 31);
        for (;;) {
            const std::uint32_t drawn = nextBits(31);
            const std::uint32_t remainder = drawn % bound;
            if (drawn - remainder + (bound - 1) < std::uint32_t{1} << 31)
                return remainder;
        }
    }

    /// Uniform in [0, 1).
    double nextDouble()
    {
        const std::uint64_t high = nextBits(26);
        return static_cast<double>((high << 27) + nextBits(27)) * 0x1p-53;
    }

private:
    static constexpr std::uint64_t multiplier = 0x5DEECE66D;
    static constexpr std::uint64_t stateMask = (std::uint64_t{1} << 48) - 1;

    std::uint32_t nextBits(int count)
    {
        m_state = (m_state * multiplier + 11) & stateMask;
        return static_cast<std::uint32_t>(m_state >> (48 - count));
    }

    std::uint64_t m_state;
};

} // namespace coppice
