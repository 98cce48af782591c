#pragma once

#include <memory>

namespace coppice {

/// Scratch memory that is reused and never cleared, so that pages which are not written cost nothing.
template <class T>
class Buffer {
public:
    /// Room for at least `size` items. What it held may be lost.
    T *room(std::size_t size)
    {
        if (size > m_size) {
            m_items.reset();
            m_size = 0;
            m_items = std::make_unique_for_overwrite<T[]>(size); // NOLINT(*-avoid-c-arrays)
            m_size = size;
        }
        return m_items.get();
    }

    const T *data() const { return m_items.get(); }
    const T &operator[](std::size_t index) const { return m_items[index]; }

private:
    std::unique_ptr<T[]> m_items; // NOLINT(*-avoid-c-arrays): a vector would clear them.
    std::size_t m_size = 0;
};

} // namespace coppice
