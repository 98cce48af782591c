#include "core/io/model_input.h"

#include "core/io/columns/block_reading.h"
#include "core/io/columns/type_inference.h"
#include "core/io/formats/open_source.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <unordered_map>

namespace coppice {
namespace {

enum class Purpose : std::uint8_t { Testing, Predicting };

ReadOptions withMarksOf(const Schema &schema, ReadOptions options)
{
    options.missingMarks.insert(options.missingMarks.end(), schema.missingMarks.begin(),
                                schema.missingMarks.end());
    return options;
}

class ModelInput {
public:
    ModelInput(const std::filesystem::path &path, const Model &model, Purpose purpose,
               const ReadOptions &options, const Task &task)
        : m_schema(model.inputSchema()),
          m_options(withMarksOf(m_schema, options)),
          m_source(openSource(path, FileBytes::streamed(path, task.silent()), options,
                              {m_schema.names(), purpose == Purpose::Predicting}, task)),
          m_notes(m_source->notes)
    {
        for (std::size_t column = 0; column < m_source->columns.size(); ++column)
            m_sourceOfName[m_source->columns[column].name] = column;
        std::vector<ColumnIndex> needed = model.usedColumns();
        if (purpose == Purpose::Testing)
            needed.push_back(m_schema.classColumn);
        planColumns(needed, purpose, task);
    }

    std::vector<std::string> names() const { return m_source->names(); }
    std::size_t blockCount() const { return m_source->blockCount(); }

    void keepAsText(const std::string &name)
    {
        m_plans.push_back({sourceOf(name, "to keep"), {.name = name, .type = ColumnType::Text}});
    }

    Dataset read(std::size_t firstBlock, std::size_t endBlock, const Task &task)
    {
        ReadBlocks batch = readBlocks(*m_source, m_plans, m_options, firstBlock, endBlock, task);
        m_unseen.resize(m_plans.size());
        for (std::size_t column = 0; column < m_plans.size(); ++column)
            m_unseen[column].add(batch.unseenLabels[column]);
        batch.parts.schema.classColumn = m_schema.classColumn;
        return Dataset(std::move(batch.parts));
    }

    std::vector<Note> notes() const
    {
        std::vector<Note> notes = m_notes;
        for (std::size_t column = 0; column < m_unseen.size(); ++column) {
            const CellTally &unseen = m_unseen[column];
            if (unseen && !m_plans[column].isLenient)
                notes.push_back({fmt::format(
                    "{} has {} that the model never saw, such as {}. {}",
                    inQuotes(m_plans[column].attribute.name),
                    counted(unseen.count, "cell with a label", "cells with labels"), inQuotes(unseen.text),
                    column == m_schema.classColumn ? "Those rows are left out of the scores."
                                                   : "They count as missing.")});
        }
        return notes;
    }

private:
    std::size_t sourceOf(const std::string &name, std::string_view why) const
    {
        const auto found = m_sourceOfName.find(name);
        if (found == m_sourceOfName.end())
            throw ReadError(fmt::format("{} has no column {} {}. Its columns are {}.", m_source->fileName,
                                        inQuotes(name), why, listInQuotes(m_source->names())));
        return found->second;
    }

    void planColumns(std::span<const ColumnIndex> needed, Purpose purpose, const Task &task)
    {
        std::vector<std::size_t> toProfile;
        for (const ColumnIndex column : needed) {
            const Attribute &attribute = m_schema[column];
            const std::size_t source =
                sourceOf(attribute.name, column == m_schema.classColumn ? "with the class to test against"
                                                                        : "for the model to use");
            if (!attribute.hasLabels() && m_source->columns[source].type != attribute.type)
                toProfile.push_back(source);
        }
        const std::vector<ColumnProfile> profiles =
            profileColumns(*m_source, toProfile, m_options, task.silent());
        const TypeInference inference(*m_source, profiles, m_options, m_notes);
        for (const Attribute &attribute : m_schema.attributes) {
            ColumnPlan &plan = m_plans.emplace_back(ColumnPlan{.attribute = attribute, .isLenient = true});
            // Test rows are shown, so the columns that the model does not use are read as well as they can
            // be.
            if (purpose == Purpose::Testing && m_sourceOfName.contains(attribute.name)) {
                plan.source = m_sourceOfName[attribute.name];
                plan.decimalMark = m_source->likelyDecimalMark;
            }
        }
        for (const ColumnIndex column : needed)
            m_plans[column] = inference.planFor(m_sourceOfName[m_schema[column].name], m_schema[column]);
        for (ColumnPlan &plan : m_plans)
            if (!plan.attribute.labels.empty())
                plan.newLabels = ColumnPlan::NewLabels::Missing;
    }

    const Schema &m_schema;
    ReadOptions m_options;
    std::unique_ptr<TableSource> m_source;
    std::vector<Note> m_notes;
    std::unordered_map<std::string, std::size_t> m_sourceOfName;
    std::vector<ColumnPlan> m_plans;
    std::vector<CellTally> m_unseen;
};

} // namespace

LoadedTable readTestTable(const std::filesystem::path &path, const Model &model, const ReadOptions &options,
                          const Task &task)
{
    ModelInput input(path, model, Purpose::Testing, options, task);
    Dataset table = input.read(0, input.blockCount(), task);
    return {std::move(table), input.notes()};
}

std::vector<std::string> columnsOfRowsToPredict(const std::filesystem::path &path, const Model &model,
                                                const ReadOptions &options, const Task &task)
{
    return ModelInput(path, model, Purpose::Predicting, options, task).names();
}

std::vector<Note> readRowsToPredict(const std::filesystem::path &path, const Model &model,
                                    std::span<const std::string> kept, const ReadOptions &options,
                                    const Task &task, const std::function<void(const Dataset &)> &useBatch)
{
    constexpr std::size_t blocksInBatch = 64;
    ModelInput input(path, model, Purpose::Predicting, options, task);
    for (const std::string &name : kept)
        input.keepAsText(name);
    for (std::size_t first = 0; first < input.blockCount(); first += blocksInBatch) {
        const std::size_t end = std::min(first + blocksInBatch, input.blockCount());
        useBatch(input.read(first, end, task.silent()));
        task.report(static_cast<double>(end) / static_cast<double>(input.blockCount()));
    }
    return input.notes();
}

} // namespace coppice
