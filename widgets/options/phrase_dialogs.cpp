#include "widgets/options/phrase_dialogs.h"

#include "core/learners/phrases.h"
#include "core/support/text.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/ticking.h"

#include <QAbstractItemView>
#include <QDialog>
#include <QHeaderView>
#include <QListWidget>
#include <QListWidgetItem>
#include <QObject>
#include <QString>
#include <QTableWidget>
#include <QTableWidgetItem>
#include <QVBoxLayout>

#include <algorithm>
#include <functional>

namespace coppice {
namespace {

class PhraseDialogs {
    Q_DECLARE_TR_FUNCTIONS(coppice::OptionForm)
};

/// Line by line. A text that no longer fits the table gives way to the usual figures.
std::optional<std::vector<double>>
askForFigures(QWidget *parent, const QString &title, const QString &sentence, const QStringList &lines,
              const QStringList &columns, const std::string &text,
              const std::function<std::vector<double>(const std::string &)> &read)
{
    std::vector<double> figures = read({});
    try {
        figures = read(text);
    } catch (const Error &) { // NOLINT(bugprone-empty-catch)
    }
    QDialog dialog(parent);
    dialog.setWindowTitle(title);
    auto *table = named(new QTableWidget(static_cast<int>(lines.size()), static_cast<int>(columns.size())),
                        "figures", title);
    table->setVerticalHeaderLabels(lines);
    table->setHorizontalHeaderLabels(columns);
    table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table->setMinimumWidth(380);
    table->setEditTriggers(QAbstractItemView::AllEditTriggers);
    const auto width = static_cast<int>(columns.size());
    for (int cell = 0; cell < std::ssize(figures); ++cell)
        table->setItem(cell / width, cell % width, new QTableWidgetItem(toQt(exactText(figures[cell]))));
    QObject::connect(table, &QTableWidget::itemChanged, &dialog, [&](QTableWidgetItem *item) {
        bool isNumber = false;
        const double figure = item->text().replace(',', '.').toDouble(&isNumber);
        double &kept = figures[item->row() * width + item->column()];
        kept = isNumber && figure >= 0 && figure <= 1e9 ? figure : kept;
        item->setText(toQt(exactText(kept)));
    });
    const bool isAccepted = askWith(dialog, sentence, table);
    table->setCurrentItem(nullptr);
    table->disconnect(&dialog);
    return isAccepted ? std::optional(figures) : std::nullopt;
}

} // namespace

std::optional<ColumnNames> askForColumns(QWidget *parent, const Option &option, QStringList columns,
                                         const ColumnNames &chosen)
{
    for (const std::string &name : chosen)
        columns << toQt(name);
    columns.removeDuplicates();
    const auto ticked = askForTicks(
        parent, PhraseDialogs::tr("Choose the Columns"),
        option.unset.empty()
            ? PhraseDialogs::tr("With none ticked, all that suit the filter are changed.")
            : PhraseDialogs::tr("With none ticked, they are chosen by %1.").arg(toQt(option.unset)),
        columns, [&](int place) { return std::ranges::count(chosen, columns[place].toStdString()) > 0; });
    if (!ticked)
        return std::nullopt;
    ColumnNames names;
    for (const int place : *ticked)
        names.push_back(columns[place].toStdString());
    return names;
}

std::optional<std::string> askForCosts(QWidget *parent, const std::string &costs, const QStringList &classes)
{
    const auto count = static_cast<std::size_t>(classes.size());
    const auto figures = askForFigures(
        parent, PhraseDialogs::tr("The Costs"),
        PhraseDialogs::tr("Actual classes run down and predicted ones across. Type what each outcome costs."),
        classes, classes, costs, [count](const std::string &text) { return readCosts(text, count); });
    return figures ? std::optional(costsText(*figures, count)) : std::nullopt;
}

std::optional<std::string> askForColumnWeights(QWidget *parent, const std::string &weights,
                                               const QStringList &columns)
{
    std::vector<std::string> names;
    for (const QString &name : columns)
        names.push_back(name.toStdString());
    const auto figures = askForFigures(
        parent, PhraseDialogs::tr("The Weights"),
        PhraseDialogs::tr("An attribute's gaps are multiplied by its weight, and 0 leaves it out."), columns,
        {PhraseDialogs::tr("Weight")}, weights,
        [&](const std::string &text) { return readColumnWeights(text, names); });
    return figures ? std::optional(columnWeightsText(*figures, names)) : std::nullopt;
}

} // namespace coppice
