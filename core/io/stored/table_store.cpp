#include "core/io/stored/table_store.h"

#include "core/io/read_options.h"
#include "core/io/save_device.h"
#include "core/io/stored/schema_json.h"

#include <bit>
#include <set>

namespace coppice {
namespace {

static_assert(std::endian::native == std::endian::little, "Cells are stored as they lie in memory.");

template <class T>
constexpr std::string_view chunkKind = "numbers";
template <>
constexpr std::string_view chunkKind<std::uint32_t> = "indices";
template <>
constexpr std::string_view chunkKind<RowId> = "rowIds";

template <class T>
std::shared_ptr<const std::vector<T>> readChunk(QIODevice &device, std::size_t items, qint64 &bytesLeft)
{
    const auto size = static_cast<qint64>(items) * qint64{sizeof(T)};
    require(size <= bytesLeft, "its cells are cut short");
    auto chunk = std::make_shared<std::vector<T>>(items);
    require(device.read(reinterpret_cast<char *>(chunk->data()), size) == size, "its cells are cut short");
    bytesLeft -= size;
    return chunk;
}

template <class T, class Holds>
bool allOf(const ChunkedArray<T> &array, Holds holds)
{
    return std::ranges::all_of(array.chunks(),
                               [&](const auto &chunk) { return std::ranges::all_of(*chunk, holds); });
}

} // namespace

template <class T>
Json TableStoreWriter::addArray(const ChunkedArray<T> &array)
{
    Json places = Json::array();
    for (const auto &chunk : array.chunks()) {
        const auto [entry, isNew] = m_placeOf.try_emplace(chunk.get(), m_pieces.size());
        if (isNew) {
            m_pieces.push_back({chunk, std::as_bytes(std::span(*chunk))});
            m_chunks.push_back(Json::array({chunkKind<T>, chunk->size()}));
        }
        places.push_back(entry->second);
    }
    return places;
}

template Json TableStoreWriter::addArray(const ChunkedArray<double> &);
template Json TableStoreWriter::addArray(const ChunkedArray<std::uint32_t> &);

Json TableStoreWriter::addLabels(const Labels &labels)
{
    Json places = Json::array();
    for (const auto &chunk : labels.chunks()) {
        const auto [entry, isNew] = m_placeOf.try_emplace(chunk.get(), m_labelChunks.size());
        if (isNew)
            m_labelChunks.push_back(labelsToJson(*chunk));
        places.push_back(entry->second);
    }
    return places;
}

Json TableStoreWriter::add(const Dataset &data)
{
    const Dataset::Parts &parts = data.parts();
    if (const auto known = m_placeOf.find(&parts); known != m_placeOf.end())
        return known->second;
    Json columns = Json::array();
    for (const Column &column : parts.columns)
        columns.push_back(std::visit([this](const auto &cells) { return addArray(cells); }, column.stored()));
    m_tables.push_back(
        {{"name", parts.name},
         {"schema", schemaToJson(parts.schema, [this](const Labels &labels) { return addLabels(labels); })},
         {"columns", std::move(columns)},
         {"weights", addArray(parts.weights)},
         {"rowIds", addArray(parts.rowIds)},
         {"rowIdsUsed", parts.rowIdsUsed},
         {"columnIdsUsed", parts.columnIdsUsed}});
    return m_placeOf[&parts] = m_tables.size() - 1;
}

Json TableStoreWriter::takeIndex()
{
    return {{"chunks", std::move(m_chunks)},
            {"labelChunks", std::move(m_labelChunks)},
            {"tables", std::move(m_tables)}};
}

std::size_t TableStoreWriter::cellBytes() const
{
    std::size_t bytes = 0;
    for (const Piece &piece : m_pieces)
        bytes += piece.bytes.size();
    return bytes;
}

void TableStoreWriter::writeCells(QIODevice &device, const Task &task) const
{
    for (std::size_t i = 0; i < m_pieces.size(); ++i) {
        task.report(static_cast<double>(i) / static_cast<double>(m_pieces.size()));
        writeAll(device,
                 {reinterpret_cast<const char *>(m_pieces[i].bytes.data()), m_pieces[i].bytes.size()});
    }
}

void TableStoreReader::read(const Json &index, QIODevice &cells, qint64 cellBytes, const Task &task)
{
    m_cellBytes = static_cast<std::size_t>(cellBytes);
    const Json::array_t &chunks = listIn(index.at("chunks"));
    for (const Json &chunk : chunks) {
        task.report(static_cast<double>(m_chunks.size()) / static_cast<double>(chunks.size()));
        const std::size_t items = indexIn(chunk.at(1));
        if (chunk.at(0) == chunkKind<double>)
            m_chunks.emplace_back(readChunk<double>(cells, items, cellBytes));
        else if (chunk.at(0) == chunkKind<RowId>)
            m_chunks.emplace_back(readChunk<RowId>(cells, items, cellBytes));
        else
            m_chunks.emplace_back(readChunk<std::uint32_t>(cells, items, cellBytes));
    }
    require(cellBytes == 0, "it has cells that belong nowhere");
    for (const Json &chunk : listIn(index.at("labelChunks")))
        m_labelChunks.push_back(std::make_shared<const std::vector<Label>>(labelsFromJson(chunk)));
    for (const Json &table : listIn(index.at("tables"))) {
        task.checkpoint();
        m_tables.push_back(tableFromJson(table));
    }
}

Dataset TableStoreReader::tableFromJson(const Json &json) const
{
    const auto readLabels = [this](const Json &places) {
        std::vector<Labels::SharedChunk> chunks;
        for (const Json &place : listIn(places))
            chunks.push_back(m_labelChunks[indexIn(place, m_labelChunks.size())]);
        return Labels::ofChunks(chunks);
    };
    Dataset::Parts parts{.name = json.at("name"),
                         .schema = schemaFromJson(json.at("schema"), readLabels),
                         .rowIds = arrayOf<RowId>(json.at("rowIds"), m_cellBytes / sizeof(RowId)),
                         .rowIdsUsed = indexIn(json.at("rowIdsUsed")),
                         .columnIdsUsed = indexIn(json.at("columnIdsUsed"))};
    const std::size_t rows = parts.rowIds.size();
    require(rows <= limits::rows && parts.schema.size() <= limits::columns &&
                rows * parts.schema.size() <= limits::cells,
            "a table is past the limit on rows, columns or cells");
    parts.weights = arrayOf<double>(json.at("weights"), rows);
    require(allOf(parts.weights, [](double weight) { return weight >= 0 && weight <= largestRowWeight; }),
            "a row's weight is out of range");
    for (const Attribute &attribute : parts.schema.attributes) {
        const Json &places = json.at("columns").at(parts.columns.size());
        if (attribute.hasLabels()) {
            Column::LabelIndices labels = arrayOf<LabelIndex>(places, rows);
            require(allOf(labels, [count = attribute.labels.size()](
                                      LabelIndex label) { return label < count || label == missingLabel; }),
                    "a cell has a label that its column lacks");
            parts.columns.emplace_back(std::move(labels));
        } else {
            Column::Numbers values = arrayOf<double>(places, rows);
            require(allOf(values, [](double value) { return !std::isinf(value); }), "a cell is infinite");
            parts.columns.emplace_back(std::move(values));
        }
    }
    return Dataset(std::move(parts));
}

} // namespace coppice
