#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <span>
#include <utility>

namespace coppice {

inline constexpr std::uint64_t signBit = std::uint64_t{1} << 63;

/// An integer that orders as the number does. Adding zero makes -0 and 0 the same.
inline std::uint64_t orderKey(double number)
{
    const auto bits = std::bit_cast<std::uint64_t>(number + 0.0);
    return (bits & signBit) != 0 ? ~bits : bits | signBit;
}

inline double numberOfKey(std::uint64_t key)
{
    return std::bit_cast<double>((key & signBit) != 0 ? key ^ signBit : ~key);
}

/// Sorts stably by the lowest `keyBits` bits of `keyOf(item)`. `spare` is as long as `items`; the
/// result lies in one of the two, and is returned.
template <class Item, std::invocable<const Item &> KeyOf>
std::span<Item> radixSort(std::span<Item> items, std::span<Item> spare, int keyBits, KeyOf keyOf)
{
    constexpr int widestDigit = 11;
    // Counters beyond the number of items cost more to clear and add up than an extra pass does.
    const int affordable = std::clamp(static_cast<int>(std::bit_width(items.size())), 4, widestDigit);
    const int passes = (keyBits + affordable - 1) / affordable;
    if (passes == 0 || items.empty())
        return items;
    const int digitBits = (keyBits + passes - 1) / passes;
    const std::size_t digits = std::size_t{1} << digitBits;

    std::array<std::uint32_t, std::size_t{1} << widestDigit> next;
    for (int shift = 0; shift < keyBits; shift += digitBits) {
        const auto digitOf = [&](const Item &item) { return (keyOf(item) >> shift) & (digits - 1); };
        std::fill_n(next.begin(), digits, 0);
        for (const Item &item : items)
            ++next[digitOf(item)];
        if (next[digitOf(items.front())] == items.size())
            continue;
        std::uint32_t start = 0;
        for (std::size_t digit = 0; digit < digits; ++digit)
            start += std::exchange(next[digit], start);
        for (const Item &item : items)
            spare[next[digitOf(item)]++] = item;
        std::swap(items, spare);
    }
    return items;
}

} // namespace coppice
