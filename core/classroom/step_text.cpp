#include "core/classroom/step_text.h"

#include "core/model/wording.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

namespace coppice {
namespace {

std::string indented(const std::string &block, std::size_t spaces)
{
    std::string text;
    for (const auto line : std::views::split(block, '\n'))
        if (!line.empty())
            text += std::string(spaces, ' ') + std::string(line.begin(), line.end()) + '\n';
    return text;
}

std::string workingText(std::span<const WorkingLine> working)
{
    std::vector<TextRow> lines;
    for (const WorkingLine &line : working)
        lines.push_back({line.name, line.formula});
    return alignedTable(lines, "l");
}

} // namespace

std::vector<TextRow> contingencyLines(const RankedSplit &ranked, const SplitRanking &ranking,
                                      const Schema &schema)
{
    if (!ranked.split)
        return {};
    const ContingencyTable &table = ranked.table;
    std::vector<TextRow> lines{{subjectText(ranked.split->branches().front(), schema)}};
    if (table.hasNumericClass())
        lines.front().insert(lines.front().end(), {"rows", "mean"});
    for (const LabelIndex label : ranking.classOfSlot)
        lines.front().push_back(schema.classAttribute().label(label));
    const auto add = [&](std::string name, std::span<const double> line) {
        lines.push_back({std::move(name)});
        if (table.hasNumericClass())
            lines.back().insert(lines.back().end(), {weightText(table.weightOf(line)),
                                                     predictionText(meanOf(line, ranking), schema)});
        else
            std::ranges::transform(line, std::back_inserter(lines.back()), weightText);
    };
    for (BranchIndex branch = 0; branch < table.branchCount(); ++branch)
        add(branchText(ranked.split->branches()[branch], schema), table.branch(branch));
    if (table.weightOf(table.missing()) > 0)
        add("missing", table.missing());
    return lines;
}

std::string stepText(const Narration &told, std::size_t number, const Schema &schema)
{
    std::string text = fmt::format("{}. {}\n{}\n", number, told.title, told.text);
    for (const BoardLine &line : told.board)
        if (line.style == BoardLine::Style::Current || (told.rows.empty() && told.table.lines.empty()))
            text += indented(line.text, 4 + 2 * line.depth);
    std::vector<TextRow> lines = told.table.lines;
    if (told.table.marked)
        lines[*told.table.marked].emplace_back("<");
    text += indented(alignedTable(lines, "lr"), 4) + indented(workingText(told.working), 4);
    if (!told.ranking)
        return text;
    for (const RankedSplit &ranked : told.ranking->splits) {
        const Verdict verdict = ranked.candidate.verdict;
        text += indented(std::string(trimmed(
                             fmt::format("{}: {} {}", testText(ranked, schema),
                                         ranked.split ? figureText(ranked.candidate.score) : "no split.",
                                         verdict == Verdict::Chosen ? "(chosen)" : explanationOf(verdict)))),
                         2);
        text += indented(alignedTable(contingencyLines(ranked, *told.ranking, schema), "lr"), 6) +
                indented(workingText(workingOf(ranked, *told.ranking, schema)), 6);
    }
    return text;
}

} // namespace coppice
