#pragma once

#include "core/data/dataset.h"
#include "core/io/stored/json_fields.h"

#include <QIODevice>

#include <unordered_map>

// A project's tables. Cells lie in one binary entry, chunk after chunk, little-endian. An index says what
// each chunk holds and which chunks make up each column, so versions of a table share on disk what they share
// in memory.

namespace coppice {

class TableStoreWriter {
public:
    /// Each returns what to put in the JSON to refer to the thing.
    Json add(const Dataset &data);
    Json add(const ChunkedArray<double> &numbers) { return addArray(numbers); }
    Json add(const ChunkedArray<std::uint32_t> &indices) { return addArray(indices); }

    Json takeIndex();
    std::size_t cellBytes() const;
    void writeCells(QIODevice &device, const Task &task) const;

private:
    struct Piece {
        std::shared_ptr<const void> owner;
        std::span<const std::byte> bytes;
    };

    template <class T>
    Json addArray(const ChunkedArray<T> &array);
    Json addLabels(const Labels &labels);

    std::unordered_map<const void *, std::size_t> m_placeOf;
    std::vector<Piece> m_pieces;
    Json m_chunks = Json::array();
    Json m_labelChunks = Json::array();
    Json m_tables = Json::array();
};

class TableStoreReader {
public:
    void read(const Json &index, QIODevice &cells, qint64 cellBytes, const Task &task);

    const Dataset &table(const Json &reference) const
    {
        return m_tables[indexIn(reference, m_tables.size())];
    }

    /// These are for arrays outside the tables. They share nothing, so together they are no longer than the
    /// file.
    ChunkedArray<double> takeNumbers(const Json &reference) { return take<double>(reference); }
    ChunkedArray<std::uint32_t> takeIndices(const Json &reference) { return take<std::uint32_t>(reference); }

private:
    template <class T>
    using Shared = typename ChunkedArray<T>::SharedChunk;

    /// A chunk may be named again and again, so a few bytes could otherwise stand for billions of items.
    template <class T>
    ChunkedArray<T> arrayOf(const Json &reference, std::size_t mostItems) const
    {
        std::vector<Shared<T>> chunks;
        std::size_t size = 0;
        for (const Json &place : listIn(reference)) {
            const auto *chunk = std::get_if<Shared<T>>(&m_chunks[indexIn(place, m_chunks.size())]);
            size += chunk ? (*chunk)->size() : 0;
            if (!chunk || size > mostItems)
                throw Damaged("a column is made of the wrong pieces");
            chunks.push_back(*chunk);
        }
        return ChunkedArray<T>::ofChunks(chunks);
    }

    template <class T>
    ChunkedArray<T> take(const Json &reference)
    {
        ChunkedArray<T> array = arrayOf<T>(reference, (m_cellBytes - m_takenBytes) / sizeof(T));
        m_takenBytes += array.size() * sizeof(T);
        return array;
    }

    Dataset tableFromJson(const Json &json) const;

    std::vector<std::variant<Shared<double>, Shared<std::uint32_t>, Shared<RowId>>> m_chunks;
    std::vector<Labels::SharedChunk> m_labelChunks;
    std::vector<Dataset> m_tables;
    std::size_t m_cellBytes = 0;
    std::size_t m_takenBytes = 0;
};

} // namespace coppice
