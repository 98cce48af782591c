#include "widgets/inspector/working_html.h"

#include "core/model/wording.h"
#include "core/split/working.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"

#include <QCoreApplication>

namespace coppice {
namespace {

QString translated(const char *text)
{
    return QCoreApplication::translate("coppice::WorkingHtml", text);
}

QString shortened(std::string_view text, qsizetype most)
{
    const QString line = oneLine(text);
    return (line.size() > most ? line.left(most - 1) + u'…' : line).toHtmlEscaped();
}

QString tableRow(const QString &name, const QStringList &figures)
{
    return "<tr><td>" + name + "</td><td align=right>" + figures.join("</td><td align=right>") + "</td></tr>";
}

/// With many classes there is room only for each branch's largest.
class TableWriter {
public:
    TableWriter(const SplitRanking &ranking, const Schema &schema, const ContingencyTable &table)
        : m_ranking(ranking),
          m_classes(schema.classAttribute()),
          m_table(table),
          m_listsClasses(!table.hasNumericClass() && table.slotCount() <= 3)
    {
    }

    QStringList header() const
    {
        if (!m_listsClasses)
            return {translated(QT_TR_NOOP("rows")),
                    translated(m_table.hasNumericClass() ? QT_TR_NOOP("mean") : QT_TR_NOOP("commonest"))};
        QStringList names;
        for (const LabelIndex label : m_ranking.classOfSlot)
            names << swatchAndName(label, m_table.slotCount() > 2 ? 8 : 11);
        return names;
    }

    QStringList figures(std::span<const double> line) const
    {
        QStringList texts;
        if (m_listsClasses) {
            for (const double weight : line)
                texts << countText(weight);
            return texts;
        }
        const double weight = m_table.weightOf(line);
        if (weight <= 0)
            return {"0", "–"};
        if (m_table.hasNumericClass())
            return {countText(weight), toQt(readableText(meanOf(line, m_ranking)))};
        const auto largest = std::ranges::max_element(line);
        return {countText(weight), swatchAndName(m_ranking.classOfSlot[largest - line.begin()], 10) +
                                       "&nbsp;" + countText(*largest)};
    }

private:
    QString swatchAndName(LabelIndex label, qsizetype most) const
    {
        return "<nobr><span style='color:" + classColour(label).name() + "'>■</span>&nbsp;" +
               shortened(m_classes.label(label), most) + "</nobr>";
    }

    const SplitRanking &m_ranking;
    const Attribute &m_classes;
    const ContingencyTable &m_table;
    bool m_listsClasses;
};

QString contingencyHtml(const Split &split, const ContingencyTable &table, const TableWriter &writer,
                        const Schema &schema)
{
    constexpr BranchIndex mostBranches = 12;
    QString rows = tableRow("<b>" + shortened(subjectText(split.branches().front(), schema), 16) + "</b>",
                            writer.header());
    for (BranchIndex branch = 0; branch < std::min(split.branchCount(), mostBranches); ++branch)
        rows += tableRow(shortened(branchText(split.branches()[branch], schema), 26),
                         writer.figures(table.branch(branch)));
    if (split.branchCount() > mostBranches)
        rows += tableRow(translated(QT_TR_NOOP("%1 more")).arg(split.branchCount() - mostBranches), {});
    if (table.weightOf(table.missing()) > 0)
        rows += tableRow("<i>" + translated(QT_TR_NOOP("missing")) + "</i>", writer.figures(table.missing()));
    return "<table width=100% cellspacing=0 cellpadding=1>" + rows + "</table>";
}

} // namespace

QString workingHtml(const RankedSplit &ranked, const SplitRanking &ranking, const Schema &schema,
                    const QPalette &palette)
{
    QString html;
    if (const std::string_view objection = explanationOf(ranked.candidate.verdict); !objection.empty())
        html += "<p style='margin:0 0 6px 0'>" + toQt(objection).toHtmlEscaped() + "</p>";
    if (!ranked.split)
        return html;
    html += contingencyHtml(*ranked.split, ranked.table, TableWriter(ranking, schema, ranked.table), schema);
    return html + workingHtml(workingOf(ranked, ranking, schema), palette);
}

QString workingHtml(std::span<const WorkingLine> lines, const QPalette &palette)
{
    QString html = "<table cellspacing=0 cellpadding=1 style='margin-top:8px'>";
    for (const WorkingLine &line : lines)
        html += "<tr><td style='white-space:pre; padding-right:6px; color:" + mutedText(palette).name() +
                "'>" + shortened(line.name, 14) + "</td><td>" +
                toQt(line.formula).toHtmlEscaped().replace(" × ", "&nbsp;×&nbsp;").replace("= ", "=&nbsp;") +
                "</td></tr>";
    return html + "</table>";
}

} // namespace coppice
