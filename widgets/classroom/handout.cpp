#include "widgets/classroom/handout.h"

#include "widgets/classroom/step_html.h"
#include "widgets/common/document.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/inspector/working_html.h"
#include "widgets/tree/tree_picture.h"

#include <QImage>
#include <QSizeF>
#include <QStringList>

#include <algorithm>
#include <cmath>
#include <memory>

namespace coppice {
namespace {

class HandoutText {
    Q_DECLARE_TR_FUNCTIONS(coppice::Handout)
};

/// Two things side by side.
QString besideEachOther(const QString &left, const QString &right)
{
    return "<table width=100% cellspacing=0 style='margin-top:6px; margin-bottom:14px'><tr><td width=50% "
           "valign=top "
           "style='padding-right:14px'>" +
           left + "</td><td width=50% valign=top>" + right + "</td></tr></table>";
}

QString rowsHtml(const Replay &replay, const QPalette &palette)
{
    const Dataset &data = replay.data();
    if (data.rowCount() > 30 || data.columnCount() > 8)
        return {};
    StepTable table{{data.schema().names()}};
    table.lines.front().insert(table.lines.front().begin(), "");
    for (const WeightedRow &row : replay.recording().table.rows) {
        table.lines.push_back({std::to_string(row.row + 1)});
        for (ColumnIndex column = 0; column < data.columnCount(); ++column)
            table.lines.back().push_back(
                isMissing(data.cell(row.row, column)) ? "?" : data.cellText(row.row, column));
    }
    return tableHtml(table, palette);
}

} // namespace

Handout::Handout(const Replay &replay, const StepFraming &framing, bool hasAnswers, const QFont &font,
                 const Task &task)
    : m_font(font), m_palette(lightPalette())
{
    constexpr std::size_t mostSteps = 250;
    const QString subject = HandoutText::tr("%1 on %2")
                                .arg(toQt(replay.recording().model->learner()), toQt(replay.data().name()))
                                .toHtmlEscaped();
    m_title = framing.lessonTitle.empty() ? subject : toQt(framing.lessonTitle).toHtmlEscaped();
    m_body = "<h1>" + m_title + "</h1><p>" + (m_title == subject ? "" : subject + ". ") +
             toQt(framing.introduction).toHtmlEscaped() + "</p>" + rowsHtml(replay, m_palette) + "<h3>" +
             HandoutText::tr("The algorithm") + "</h3>" + codeHtml(pseudocodeOf(replay), {}, m_palette);
    const StepFraming closing{.conclusion = framing.conclusion};
    int number = 0;
    for (std::size_t moment = 0; moment < replay.size(); ++moment) {
        task.report(static_cast<double>(moment) /
                    static_cast<double>(std::min(replay.size(), mostSteps + 1)));
        if (moment == mostSteps && moment + 1 < replay.size()) {
            m_body += "<p><i>" +
                      HandoutText::tr("%1 more steps are left out.").arg(replay.size() - 1 - moment) +
                      "</i></p>";
            moment = replay.size() - 1;
        }
        const StepFrame frame(replay, moment, {.hidesAnswer = !hasAnswers}, closing, font, task.silent());
        if (hasAnswers || frame.isAsking)
            addStep(frame, replay, hasAnswers ? static_cast<int>(moment) + 1 : ++number);
    }
}

void Handout::addStep(const StepFrame &frame, const Replay &replay, int number)
{
    const Narration &told = frame.told;
    m_body +=
        QString("<h3>%1. %2</h3><p>%3</p>")
            .arg(QString::number(number), toQt(told.title).toHtmlEscaped(), toQt(told.text).toHtmlEscaped());
    const Cue cue = replay.cueAt(frame.moment);
    // A picture is worth its room only where the tree has changed, or is being asked about.
    const bool showsTree =
        frame.scene && (frame.isAsking || (cue != Cue::Stop && cue != Cue::Consider && cue != Cue::Grow &&
                                           cue != Cue::Prune && cue != Cue::Collapse));
    const bool showsBoard = !frame.scene && (cue >= Cue::Reorder || cue == Cue::Remark);
    std::vector<BoardLine> board = told.board;
    std::erase_if(board, [&](const BoardLine &line) {
        return !showsBoard &&
               (line.style == BoardLine::Style::Usual || line.style == BoardLine::Style::Quiet);
    });
    QString working =
        tableHtml(told.table, m_palette) + (told.working.empty() ? "" : workingHtml(told.working, m_palette));
    if (frame.isAsking && told.question)
        for (const std::string &choice : told.question->choices)
            working += "<p style='margin:0 0 10px 0'>☐ " + toQt(choice).toHtmlEscaped() + "</p>";
    const QString model =
        showsTree ? pictureOf(frame)
                  : boardHtml(board, m_palette) + (frame.isAsking ? "" : tableHtml({told.sheet}, m_palette));
    if (!working.isEmpty())
        m_body += model.isEmpty() ? besideEachOther(working, {}) : besideEachOther(model, working);
    else if (!model.isEmpty())
        m_body += "<div>" + model + "</div>";
    if (told.ranking)
        m_body += candidatesOf(*told.ranking, replay.data().schema());
}

QString Handout::candidatesOf(const SplitRanking &ranking, const Schema &schema) const
{
    constexpr std::size_t mostWorkedOut = 4;
    QStringList worked;
    StepTable others{
        {{HandoutText::tr("other attributes").toStdString(), std::string(nameOf(ranking.rules.measure))}}};
    for (const RankedSplit &ranked : ranking.splits) {
        if (!ranked.split)
            continue;
        if (worked.size() < static_cast<qsizetype>(mostWorkedOut))
            worked << workingHtml(ranked, ranking, schema, m_palette);
        else
            others.lines.push_back({testText(ranked, schema), figureText(ranked.candidate.score)});
    }
    if (others.lines.size() > 1)
        worked << tableHtml(others, m_palette);
    QString html;
    for (qsizetype first = 0; first < worked.size(); first += 2)
        html += besideEachOther(worked[first], worked.value(first + 1));
    return html;
}

QString Handout::pictureOf(const StepFrame &frame) const
{
    const Tree &tree = frame.scene->tree();
    TreeFolding folding(tree);
    folding.showAround(frame.told.focus);
    // Only what has grown takes room; and of a large tree beside a table, only the way to the node.
    const bool standsAlone = !frame.isAsking && frame.told.table.lines.empty();
    for (NodeIndex node = 0; node < tree.size(); ++node) {
        const bool isAside = tree.size() > 12 && !standsAlone &&
                             (frame.told.focus < node || frame.told.focus >= tree.subtreeEnd(node));
        if (frame.scene->lookOf(node) == NodeLook::Undecided || isAside)
            folding.fold(node);
    }
    const double room = standsAlone ? 620 : 315;
    auto layout = std::make_shared<const TreeLayout>(*frame.scene, folding, Qt::Vertical);
    if (auto sideways = std::make_shared<const TreeLayout>(*frame.scene, folding, Qt::Horizontal);
        layout->bounds().width() > std::max(room, sideways->bounds().width()))
        layout = std::move(sideways);
    const QImage image = TreePicture(frame.scene, layout, {.selected = frame.told.focus}).image();
    return imageHtml(image, 0.42, room, HandoutText::tr("The tree so far"));
}

QByteArray Handout::fileContents(const QString &suffix) const
{
    return documentContents(m_title, m_body, m_font, suffix);
}

} // namespace coppice
