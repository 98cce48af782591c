#include "core/io/columns/block_reading.h"

#include "core/cells/date_text.h"
#include "core/cells/number_text.h"
#include "core/io/columns/known_labels.h"
#include "core/io/columns/label_dictionary.h"
#include "core/io/columns/type_inference.h"
#include "core/support/parallel.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <numeric>

namespace coppice {
namespace {

/// One column's cells in one block.
class ColumnPiece {
public:
    ColumnPiece(const TableSource &source, const ColumnPlan &plan, std::size_t column,
                const KnownLabels &known, std::size_t expectedRows)
        : m_source(&source), m_plan(&plan), m_known(&known), m_column(column), m_type(plan.attribute.type)
    {
        if (plan.attribute.hasLabels())
            labels.reserve(expectedRows);
        else
            numbers.reserve(expectedRows);
    }

    std::size_t column() const { return m_column; }

    void add(std::string_view cell, std::size_t position)
    {
        if (m_type == ColumnType::Nominal || m_type == ColumnType::Text) {
            labels.push_back(isMissing(cell) ? missingLabel : labelOf(cell, position));
        } else if (isMissing(cell)) {
            numbers.push_back(missingValue);
        } else {
            const auto plain =
                m_type == ColumnType::Numeric ? readPlainNumber(cell, markOf(cell)) : std::nullopt;
            numbers.push_back(plain ? *plain : valueOf(cell, position));
        }
    }

    std::vector<double> numbers;
    std::vector<LabelIndex>
        labels; ///< Where labels are added, these count in `added` until the blocks are joined.
    LabelDictionary added;
    CellTally unseen;

private:
    DecimalMark markOf(std::string_view cell) const
    {
        return m_plan->decimalMark == DecimalMark::Point || m_source->isStoredNumber(cell)
                   ? DecimalMark::Point
                   : DecimalMark::Comma;
    }

    LabelIndex labelOf(std::string_view cell, std::size_t position)
    {
        if (m_plan->newLabels == ColumnPlan::NewLabels::Added)
            return added.add(cell);
        if (const LabelIndex label = m_known->find(cell); label != missingLabel)
            return label;
        if (m_plan->newLabels == ColumnPlan::NewLabels::Refused)
            failOnCell(*m_source, m_column, m_type, cell, position);
        // A class read from whole numbers has the label "1" for a cell of "1.0".
        const auto number = readPlainNumber(cell);
        const LabelIndex label =
            number && !isCodeWithLeadingZero(cell) ? m_known->find(exactText(*number)) : missingLabel;
        if (label == missingLabel)
            unseen.add(cell, position);
        return label;
    }

    double valueOf(std::string_view cell, std::size_t position) const
    {
        const SourceColumn &declared = m_source->columns[m_column];
        std::optional<double> value;
        if (m_type == ColumnType::Date && declared.datePattern)
            value = cell.data() == startOfTime.data() ? 0 : declared.datePattern->read(cell);
        else if (m_type == ColumnType::Date)
            value = readDate(cell).in(m_plan->dateOrder);
        else if (const auto written =
                     declared.type == ColumnType::Numeric ? std::nullopt : readNumber(cell, markOf(cell)))
            value = written->value;
        if (!value && !m_plan->isLenient && !isMissingMark(cell))
            failOnCell(*m_source, m_column, m_type, cell, position);
        return value.value_or(missingValue);
    }

    const TableSource *m_source;
    const ColumnPlan *m_plan;
    const KnownLabels *m_known;
    std::size_t m_column;
    ColumnType m_type;
};

struct Block {
    std::vector<ColumnPiece> pieces; ///< One for each plan that has a source.
    std::vector<double> weights;
};

Block readBlock(const TableSource &source, std::size_t index, std::span<const ColumnPlan> plans,
                std::span<const KnownLabels> known, const ReadOptions &options, std::size_t expectedRows)
{
    Block block;
    block.pieces.reserve(plans.size());
    for (std::size_t i = 0; i < plans.size(); ++i)
        if (const auto column = plans[i].source)
            block.pieces.emplace_back(source, plans[i], *column, known[i], expectedRows);
    block.weights.reserve(expectedRows);
    source.scan(index, [&](Record &record) {
        if (!options.missingMarks.empty())
            std::ranges::replace_if(
                record.cells, [&](std::string_view cell) { return options.marksAsMissing(cell); },
                std::string_view());
        for (ColumnPiece &piece : block.pieces)
            piece.add(record.cells[piece.column()], record.position);
        block.weights.push_back(record.weight);
        return true;
    });
    return block;
}

/// Joins one column's pieces. Added labels come in order of first appearance.
Column joinPieces(std::span<Block> blocks, std::size_t piece, const ColumnPlan &plan, Attribute &attribute)
{
    if (!attribute.hasLabels()) {
        std::vector<std::vector<double>> chunks;
        for (Block &block : blocks)
            chunks.push_back(std::move(block.pieces[piece].numbers));
        return Column(Column::Numbers::joined(std::move(chunks)));
    }
    LabelDictionary appearances;
    std::vector<std::string> texts;
    std::vector<std::vector<LabelIndex>> chunks;
    for (Block &block : blocks) {
        std::vector<LabelIndex> &labels = chunks.emplace_back(std::move(block.pieces[piece].labels));
        if (plan.newLabels != ColumnPlan::NewLabels::Added)
            continue;
        std::vector<LabelIndex> renumbered;
        for (std::string &text : std::move(block.pieces[piece].added).takeTexts()) {
            renumbered.push_back(
                appearances.add(attribute.type == ColumnType::Text ? text : appearanceOf(text)));
            if (renumbered.back() == texts.size())
                texts.push_back(std::move(text));
        }
        for (LabelIndex &label : labels)
            label = label == missingLabel ? label : renumbered[label];
    }
    if (plan.newLabels == ColumnPlan::NewLabels::Added)
        attribute.labels = makeLabels(std::move(texts));
    return Column(Column::LabelIndices::joined(std::move(chunks)));
}

std::vector<std::size_t> expectRows(const TableSource &source, std::size_t first, std::size_t end,
                                    const Task &task)
{
    std::vector<std::size_t> expected(end - first);
    forEachInParallel(expected.size(), task.silent(),
                      [&](std::size_t i) { expected[i] = source.expectedRecords(first + i); });
    const std::size_t rows = std::accumulate(expected.begin(), expected.end(), std::size_t{0});
    if (rows > limits::rows || rows * source.columns.size() > limits::cells)
        throw ReadError(fmt::format("{} has about {} of {}, which is past the limit of {}.", source.fileName,
                                    counted(rows, "row"), counted(source.columns.size(), "column"),
                                    counted(limits::cells, "cell")));
    return expected;
}

} // namespace

ReadBlocks readBlocks(const TableSource &source, std::span<const ColumnPlan> plans,
                      const ReadOptions &options, std::size_t first, std::size_t end, const Task &task)
{
    std::vector<KnownLabels> known;
    known.reserve(plans.size());
    for (const ColumnPlan &plan : plans)
        known.emplace_back(plan.attribute);
    const std::vector<std::size_t> expected = expectRows(source, first, end, task);
    std::vector<Block> blocks(end - first);
    forEachInParallel(blocks.size(), task.part(0, 0.95), [&](std::size_t i) {
        blocks[i] = readBlock(source, first + i, plans, known, options, expected[i]);
    });

    ReadBlocks read{{.name = source.fileName}, std::vector<CellTally>(plans.size())};
    read.parts.schema.missingMarks = options.missingMarks;
    std::vector<std::vector<double>> weights;
    bool isWeighted = false;
    for (Block &block : blocks) {
        isWeighted =
            isWeighted || std::ranges::any_of(block.weights, [](double weight) { return weight != 1; });
        weights.push_back(std::move(block.weights));
    }
    auto allWeights = ChunkedArray<double>::joined(std::move(weights));
    const std::size_t rows = allWeights.size();
    if (isWeighted)
        read.parts.weights = std::move(allWeights);

    std::vector<std::size_t> planOfPiece;
    for (std::size_t i = 0; i < plans.size(); ++i) {
        read.parts.schema.attributes.push_back(plans[i].attribute);
        read.parts.columns.push_back(
            Column::allMissing(plans[i].source ? 0 : rows, plans[i].attribute.hasLabels()));
        if (plans[i].source)
            planOfPiece.push_back(i);
    }
    forEachInParallel(planOfPiece.size(), task.part(0.95, 1), [&](std::size_t piece) {
        const std::size_t i = planOfPiece[piece];
        read.parts.columns[i] = joinPieces(blocks, piece, plans[i], read.parts.schema.attributes[i]);
        for (const Block &block : blocks)
            read.unseenLabels[i].add(block.pieces[piece].unseen);
    });
    return read;
}

} // namespace coppice
