#include "widgets/results/report.h"

#include "core/data/column_summary.h"
#include "core/export/model_tables.h"
#include "core/export/model_text.h"
#include "core/export/scores_text.h"
#include "core/export/summary_text.h"
#include "core/model/wording.h"
#include "core/support/text.h"
#include "widgets/classroom/step_html.h"
#include "widgets/common/document.h"
#include "widgets/common/labels.h"
#include "widgets/common/theme.h"
#include "widgets/tree/tree_folding.h"
#include "widgets/tree/tree_picture.h"

#include <QStringList>

#include <algorithm>

namespace coppice {
namespace {

class ReportText {
    Q_DECLARE_TR_FUNCTIONS(coppice::Report)
};

QString paragraphOf(const QString &text)
{
    return "<p>" + text.toHtmlEscaped() + "</p>";
}
QString headingOf(const QString &text)
{
    return "<h3>" + text + "</h3>";
}

QString captionOf(const QString &text)
{
    return "<p style='margin-top:12px'><b>" + text + "</b></p>";
}

QString listed(std::vector<TextRow> lines, std::size_t most)
{
    const std::size_t left = lines.size() - std::min(lines.size(), most + 1);
    lines.resize(lines.size() - left);
    return tableHtml({std::move(lines)}, lightPalette(), TableWidth::AsNeeded) +
           (left > 0 ? paragraphOf(ReportText::tr("%1 more are left out.").arg(left)) : "") + "<p></p>";
}

QString dataSection(const Dataset &data, const Task &task)
{
    constexpr ColumnIndex mostColumns = 100;
    const Schema &schema = data.schema();
    const Selection rows = allRows(data);
    std::vector<TextRow> lines{{"Column", "Type", "Missing", "Values"}};
    for (ColumnIndex column = 0; column < std::min(data.columnCount(), mostColumns); ++column) {
        task.checkpoint();
        const ColumnSummary summary = summarise(data, rows, column);
        // Names and other text that was not learned from stay out of a file that is passed round.
        const bool isPrivate = schema[column].type == ColumnType::Text || schema[column].ignored;
        lines.push_back({schema[column].name, roleText(schema, column), std::to_string(summary.missing),
                         isPrivate ? "" : valuesText(schema[column], summary)});
    }
    lines.resize(data.columnCount() + std::size_t{1});
    return headingOf(ReportText::tr("The data")) +
           paragraphOf(toQt(data.name() + ": " + counted(data.rowCount(), "row") + ", " +
                            counted(data.columnCount(), "column") + ".")) +
           listed(std::move(lines), mostColumns);
}

QString learnerSection(const Run &run)
{
    const Settings &settings = run.spec.settings();
    std::vector<TextRow> lines{{"Option", "Value"}};
    for (const Option &option : settings.declaration().options) {
        const std::string value = toText(settings.value(option));
        if (option.isSwitch() ? settings.isOn(option) : settings.applies(option))
            lines.push_back({option.label, value == "-1" && !option.unset.empty() ? option.unset : value});
        if (option.isSwitch() && settings.isOn(option))
            lines.back().back() = "yes";
    }
    for (const FilterSpec &filter : run.spec.filters())
        lines.push_back({"Filter", filter.settings().text()});
    const QString summary = run.model->isEdited()
                                ? ReportText::tr("The model was made or changed by hand.")
                                : toQt(settings.declaration().name + ". " + settings.declaration().summary);
    return headingOf(ReportText::tr("The learner")) + paragraphOf(summary) +
           (lines.size() > 1 ? listed(std::move(lines), 100) : "");
}

QString pictureSection(const std::shared_ptr<const TreeScene> &scene)
{
    constexpr double room = 640;
    TreeFolding folding(scene->tree());
    folding.unfoldHeaviest(45, [&](const TreeFolding &tried) {
        return TreeLayout(*scene, tried, Qt::Horizontal).bounds().width() < 1.5 * room ||
               TreeLayout(*scene, tried, Qt::Vertical).bounds().width() <= 1.2 * room;
    });
    auto layout = std::make_shared<const TreeLayout>(*scene, folding, Qt::Vertical);
    if (layout->bounds().width() > 1.2 * room)
        layout = std::make_shared<const TreeLayout>(*scene, folding, Qt::Horizontal);
    return "<div>" + imageHtml(TreePicture(scene, layout).image(), 0.45, room, ReportText::tr("The tree")) +
           "</div>";
}

QString modelSection(const Model &model, const std::shared_ptr<const TreeScene> &scene)
{
    constexpr qsizetype mostLines = 120;
    QString html = headingOf(ReportText::tr("The model"));
    if (scene)
        html += (model.ensemble() ? paragraphOf(ReportText::tr("One of its members:")) : "") +
                pictureSection(scene);
    QStringList lines = toQt(modelText(model)).trimmed().split('\n');
    if (lines.size() > mostLines) {
        const QString rest =
            ReportText::tr("… and %1 more lines, which Export gives as text").arg(lines.size() - mostLines);
        lines = lines.first(mostLines) << rest;
    }
    html +=
        "<pre style='font-size:10.5px; white-space:pre-wrap'>" + lines.join('\n').toHtmlEscaped() + "</pre>";
    return model.tree() ? html + captionOf(ReportText::tr("What the attributes contribute")) +
                              listed(importanceTable(model.body(), model.schema()), 15)
                        : html;
}

QString resultsSection(const Run &run, const QString &test)
{
    constexpr std::size_t widestMatrix = 10;
    if (!run.evaluation)
        return headingOf(ReportText::tr("The results")) +
               paragraphOf(run.whyUntested.empty() ? ReportText::tr("The test had not finished.")
                                                   : toQt(run.whyUntested));
    const Evaluation &evaluation = *run.evaluation;
    std::vector<TextRow> figures{{"Figure", "Value", ""}};
    for (const Figure &figure : headlineFigures(evaluation))
        figures.push_back({figure.name, figure.value, figure.detail});
    if (const std::string interval = intervalText(evaluation); !interval.empty())
        figures[1].back() += "; 95 % interval " + interval;
    QString html =
        headingOf(ReportText::tr("The results")) +
        paragraphOf(
            ReportText::tr("Predicting %1. %2.").arg(toQt(run.model->schema().classAttribute().name), test)) +
        listed(std::move(figures), 10);
    if (const std::size_t classes = evaluation.scores.classCount(); classes > 0)
        html += captionOf(ReportText::tr("By class")) + listed(figuresByClass(evaluation, 50), 51) +
                (classes <= widestMatrix ? captionOf(ReportText::tr("Confusion matrix")) +
                                               listed(confusionTable(evaluation), widestMatrix)
                                         : "");
    return html;
}

} // namespace

QByteArray reportContents(const Run &run, const std::shared_ptr<const TreeScene> &scene,
                          const ReportTexts &texts, const QFont &font, const QString &suffix,
                          const Task &task)
{
    const QString title =
        ReportText::tr("%1 on %2")
            .arg(toQt(titleOf(*run.model, run.spec.settings().briefText())), toQt(run.data.name()))
            .toHtmlEscaped();
    QString body = "<h1>" + title + "</h1>" + resultsSection(run, texts.test) + learnerSection(run) +
                   modelSection(*run.model, scene) + dataSection(run.data, task);
    if (!texts.commandLine.isEmpty())
        body += headingOf(ReportText::tr("To repeat this run")) + "<pre style='white-space:pre-wrap'>" +
                texts.commandLine.toHtmlEscaped() + "</pre>";
    return documentContents(title, body, font, suffix);
}

} // namespace coppice
