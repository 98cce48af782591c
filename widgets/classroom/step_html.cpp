#include "widgets/classroom/step_html.h"

#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <algorithm>
#include <array>

namespace coppice {
namespace {

QString escaped(std::string_view text)
{
    constexpr qsizetype longest = 1500;
    return toQt(text).left(longest).toHtmlEscaped();
}

QString litColour(const QPalette &palette)
{
    return mixed(palette.color(QPalette::Base), palette.color(QPalette::Highlight), 0.2).name();
}

bool isFigure(const std::string &text)
{
    return text.find_first_not_of("0123456789./e-+ %") == std::string::npos || text.starts_with("−") ||
           text.starts_with("×") || text == "–" || text == "✓" || text == "pruned";
}

} // namespace

QString tableHtml(const StepTable &table, const QPalette &palette, TableWidth width)
{
    if (table.lines.empty())
        return {};
    std::vector<bool> holdsFigures(table.lines.front().size(), true);
    for (const TextRow &line : std::span(table.lines).subspan(1))
        for (std::size_t column = 0; column < line.size(); ++column)
            holdsFigures[column] = holdsFigures[column] && column > 0 && isFigure(line[column]);
    const bool isFull = width == TableWidth::Full;
    QString html = QString("<table %1 cellspacing=0 cellpadding=2>").arg(isFull ? "width=100%" : "");
    for (std::size_t index = 0; index < table.lines.size(); ++index) {
        html += index == table.marked ? "<tr bgcolor=" + litColour(palette) + ">" : "<tr>";
        for (std::size_t column = 0; column < table.lines[index].size(); ++column)
            html += QString("<td align=%1 style='padding-left:%2px; padding-right:5px; %3'>%4</td>")
                        .arg(holdsFigures[column] ? "right" : "left", isFull || column == 0 ? "5" : "28",
                             index == 0 ? "border-bottom:1px solid " + lineColour(palette).name() +
                                              "; color:" + mutedText(palette).name()
                                        : "",
                             escaped(table.lines[index][column])
                                 .replace(QRegularExpression("^  "), "&nbsp;&nbsp;&nbsp;"));
        html += "</tr>";
    }
    return html + "</table>";
}

QString boardHtml(std::span<const BoardLine> board, const QPalette &palette)
{
    const QString muted = "color:" + mutedText(palette).name();
    const std::array<QString, 4> styles{"", "font-weight:600; background:" + litColour(palette),
                                        "text-decoration:line-through; " + muted, muted};
    QString html;
    for (const BoardLine &line : board)
        html += QString("<p style='margin:0 0 4px %1px; text-indent:-20px'><span style='%2'>%3</span></p>")
                    .arg(QString::number(20 + 18 * std::min(line.depth, 12U)),
                         styles.at(static_cast<std::size_t>(line.style)), escaped(line.text));
    return html;
}

QString codeHtml(std::span<const CodeLine> code, std::optional<Cue> lit, const QPalette &palette)
{
    QString html = "<table width=100% cellspacing=0 cellpadding=1>";
    for (const CodeLine &line : code)
        html +=
            QString("<tr><td %1 style='padding-left:%2px; color:%3'>%4</td></tr>")
                .arg(line.cue == lit ? "bgcolor=" + litColour(palette) : "",
                     QString::number(4 + 14 * line.depth),
                     (!lit || line.cue == lit ? palette.color(QPalette::Text) : mutedText(palette)).name(),
                     escaped(line.text));
    return html + "</table>";
}

} // namespace coppice
