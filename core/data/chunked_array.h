#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <vector>

namespace coppice {

/// An immutable sequence whose copies and edited versions share all the chunks that they have in common.
template <class T>
class ChunkedArray {
public:
    using Chunk = std::vector<T>;
    using SharedChunk = std::shared_ptr<const Chunk>;

    ChunkedArray() = default;

    explicit ChunkedArray(std::vector<T> items) { adopt(std::move(items)); }

    /// Takes over pieces that were built apart, such as the blocks of a file.
    static ChunkedArray joined(std::vector<Chunk> pieces)
    {
        ChunkedArray array;
        for (Chunk &piece : pieces)
            array.adopt(std::move(piece));
        return array;
    }

    /// Takes the memory of one chunk, however long it is.
    static ChunkedArray filled(std::size_t size, const T &item)
    {
        ChunkedArray array;
        const auto full = std::make_shared<const Chunk>(std::min(size, longestChunk), item);
        while (size - array.size() >= longestChunk)
            array.append(full);
        array.adopt(Chunk(size - array.size(), item));
        return array;
    }

    std::size_t size() const { return m_starts.back(); }
    bool empty() const { return size() == 0; }
    const std::vector<SharedChunk> &chunks() const { return m_chunks; }

    const T &operator[](std::size_t index) const
    {
        const std::size_t chunk = chunkAt(index);
        return (*m_chunks[chunk])[index - m_starts[chunk]];
    }

    template <class Visit>
    void forEach(Visit visit) const
    {
        for (const SharedChunk &chunk : m_chunks)
            for (const T &item : *chunk)
                visit(item);
    }

    /// Visits the items at these places, and looks a chunk up only when they leave the last.
    template <class Place, class IndexOf, class Visit>
    void forEachAt(std::span<const Place> places, IndexOf indexOf, Visit visit) const
    {
        std::span<const T> items;
        std::size_t start = 0;
        for (const Place &place : places) {
            const std::size_t index = std::invoke(indexOf, place);
            if (index - start >= items.size()) {
                items = *m_chunks[chunkAt(index)];
                start = m_starts[chunkAt(index)];
            }
            visit(items[index - start]);
        }
    }

    /// A version in which `inserted` stands in place of the `removed` items from `position` on.
    ChunkedArray spliced(std::size_t position, std::size_t removed, std::span<const T> inserted) const
    {
        if (empty())
            return ChunkedArray(Chunk(inserted.begin(), inserted.end()));
        const std::size_t first = chunkAt(std::min(position, size() - 1));
        const std::size_t last = removed == 0 ? first : chunkAt(position + removed - 1);
        const auto before = std::span(*m_chunks[first]).first(position - m_starts[first]);
        const auto after = std::span(*m_chunks[last]).subspan(position + removed - m_starts[last]);
        Chunk changed;
        changed.reserve(before.size() + inserted.size() + after.size());
        for (const std::span<const T> part : {before, inserted, after})
            changed.insert(changed.end(), part.begin(), part.end());

        ChunkedArray version;
        for (std::size_t chunk = 0; chunk < first; ++chunk)
            version.append(m_chunks[chunk]);
        version.adopt(std::move(changed));
        for (std::size_t chunk = last + 1; chunk < m_chunks.size(); ++chunk)
            version.append(m_chunks[chunk]);
        return version;
    }

    /// A version in which the item at `indices[i]` is `itemAt(i)`. The indices ascend.
    template <class Index, class ItemAt>
    ChunkedArray updated(std::span<const Index> indices, ItemAt itemAt) const
    {
        std::size_t done = 0;
        return rewritten(indices, [&](Chunk &chunk, std::size_t start, std::span<const Index> within) {
            for (const Index index : within)
                chunk[index - start] = itemAt(done++);
        });
    }

    /// A version without the items at these ascending indices.
    template <class Index>
    ChunkedArray without(std::span<const Index> indices) const
    {
        return rewritten(indices, [](Chunk &chunk, std::size_t start, std::span<const Index> within) {
            Chunk kept;
            kept.reserve(chunk.size() - within.size());
            for (std::size_t i = 0; i < chunk.size(); ++i) {
                if (!within.empty() && within.front() == start + i)
                    within = within.subspan(1);
                else
                    kept.push_back(std::move(chunk[i]));
            }
            chunk = std::move(kept);
        });
    }

    /// The items at these indices, in their order.
    template <class Index>
    ChunkedArray gathered(std::span<const Index> indices) const
    {
        ChunkedArray version;
        while (!indices.empty()) {
            Chunk chunk(std::min(indices.size(), longestChunk / 2));
            std::ranges::transform(indices.first(chunk.size()), chunk.begin(),
                                   [this](Index index) { return (*this)[index]; });
            indices = indices.subspan(chunk.size());
            version.adopt(std::move(chunk));
        }
        return version;
    }

    /// Puts an array together again from the chunks of others, which it goes on sharing.
    static ChunkedArray ofChunks(std::span<const SharedChunk> chunks)
    {
        ChunkedArray array;
        for (const SharedChunk &chunk : chunks)
            array.append(chunk);
        return array;
    }

private:
    /// Lets `rewrite` change a copy of each chunk that holds any of the indices, and shares the others.
    template <class Index, class Rewrite>
    ChunkedArray rewritten(std::span<const Index> indices, Rewrite rewrite) const
    {
        ChunkedArray version;
        for (std::size_t chunk = 0; chunk < m_chunks.size(); ++chunk) {
            const std::span<const Index> within(indices.begin(),
                                                std::ranges::lower_bound(indices, m_starts[chunk + 1]));
            indices = indices.subspan(within.size());
            if (within.empty()) {
                version.append(m_chunks[chunk]);
                continue;
            }
            Chunk copy = *m_chunks[chunk];
            rewrite(copy, m_starts[chunk], within);
            version.adopt(std::move(copy));
        }
        return version;
    }
    static constexpr std::size_t longestChunk = 16384;
    static constexpr std::size_t stride = 1024;

    std::size_t chunkAt(std::size_t index) const
    {
        std::size_t chunk = m_chunkAtStride[index / stride];
        while (index >= m_starts[chunk + 1])
            ++chunk;
        return chunk;
    }

    void adopt(Chunk items)
    {
        if (items.size() <= longestChunk) {
            append(std::make_shared<const Chunk>(std::move(items)));
            return;
        }
        for (std::span<const T> rest = items; !rest.empty();) {
            const auto piece = rest.first(std::min(rest.size(), longestChunk / 2));
            append(std::make_shared<const Chunk>(piece.begin(), piece.end()));
            rest = rest.subspan(piece.size());
        }
    }

    void append(SharedChunk chunk)
    {
        if (chunk->empty())
            return;
        m_starts.push_back(size() + chunk->size());
        m_chunkAtStride.resize((size() + stride - 1) / stride, static_cast<std::uint32_t>(m_chunks.size()));
        m_chunks.push_back(std::move(chunk));
    }

    std::vector<SharedChunk> m_chunks;
    std::vector<std::size_t> m_starts{0}; ///< Where each chunk starts, and then the size.
    std::vector<std::uint32_t> m_chunkAtStride;
};

} // namespace coppice
