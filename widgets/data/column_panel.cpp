#include "widgets/data/column_panel.h"

#include "core/export/summary_text.h"
#include "core/support/text.h"
#include "widgets/common/class_bar.h"
#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/plots/histogram_plot.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace coppice {
namespace {

constexpr int monthFirstEntry = 4;

QWidget *makeProblemCard(const Notice &problem)
{
    auto *card = named(new QFrame, "problem", problem.text);
    card->setProperty("card", true);
    auto *buttons = new QHBoxLayout;
    for (const Notice::Choice &choice : problem.choices) {
        auto *button = named(new QPushButton(plainCaption(choice.text)), "problemChoice", choice.text);
        QObject::connect(button, &QPushButton::clicked, card, choice.act);
        buttons->addWidget(button);
    }
    buttons->addStretch();
    auto *layout = new QVBoxLayout(card);
    layout->setContentsMargins(9, 7, 7, 7);
    layout->addWidget(makeLabel(TextRole::Plain, problem.text));
    layout->addLayout(buttons);
    return card;
}

} // namespace

ColumnPanel::ColumnPanel(QWidget *parent)
    : QWidget(parent),
      m_name(named(new QLineEdit, "columnName", tr("The column's name"))),
      m_type(makeNarrowChoice("columnType", tr("The column's type"), 8)),
      m_isUsed(
          named(new QCheckBox(tr("Learn from this column")), "columnIsUsed", tr("Learn from this column"))),
      m_labels(named(new QPushButton(tr("Labels…")), "editLabelsButton", tr("Edit the labels"))),
      m_summary(makeLabel(TextRole::Plain, {}, "columnSummary")),
      m_histogram(new HistogramPlot),
      m_legend(new ClassLegend),
      m_problems(new QVBoxLayout)
{
    setObjectName("columnPanel");
    m_name->setFont(scaledFont(font(), 1.15, QFont::DemiBold));
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    auto *typeRow = new QHBoxLayout;
    typeRow->addWidget(m_type, 1);
    typeRow->addWidget(m_labels);

    auto *content = new QWidget;
    auto *layout = new QVBoxLayout(content);
    layout->setContentsMargins(10, 2, 10, 10);
    layout->addWidget(m_name);
    layout->addLayout(typeRow);
    for (QWidget *widget : std::initializer_list<QWidget *>{m_isUsed, m_summary, m_histogram, m_legend})
        layout->addWidget(widget);
    layout->addWidget(makeLabel(TextRole::Heading, tr("Worth a look in this table")));
    layout->addLayout(m_problems);
    layout->addStretch(1);
    QScrollArea *scroller = makeScroller(content);
    stackTightly(this, {scroller}, scroller);

    // The fields go back to what is so. If the request is met, they are shown afresh.
    connect(m_name, &QLineEdit::editingFinished, this, &ColumnPanel::finishRenaming);
    connect(m_name, &QLineEdit::returnPressed, this, [this] {
        if (m_focusBefore)
            std::exchange(m_focusBefore, nullptr)->setFocus();
    });
    connect(m_type, &QComboBox::activated, this, [this](int entry) {
        m_type->setCurrentIndex(m_shownType);
        emit retypeRequested(entry == monthFirstEntry ? TypeChoice{ColumnType::Date, DateOrder::MonthFirst}
                                                      : TypeChoice{static_cast<ColumnType>(entry)});
    });
    connect(m_isUsed, &QCheckBox::clicked, this, [this](bool isUsed) { emit ignoreRequested(!isUsed); });
    connect(m_labels, &QPushButton::clicked, this, &ColumnPanel::labelsRequested);
}

void ColumnPanel::showColumn(const Schema &schema, ColumnIndex column, bool isEditable)
{
    const Attribute &attribute = schema[column];
    const bool isClass = column == schema.classColumn;
    m_column = attribute.id;
    m_shownName = toQt(attribute.name);
    m_shownType = static_cast<int>(attribute.type);
    m_name->setText(m_shownName);
    m_name->setCursorPosition(0);
    m_name->setReadOnly(!isEditable);
    QStringList types{tr("Numeric"), tr("Nominal"),
                      attribute.hasLabels() ? tr("Date, day first") : tr("Date"), tr("Text")};
    if (attribute.hasLabels())
        types << tr("Date, month first");
    refill(m_type, types);
    m_type->setCurrentIndex(m_shownType);
    m_type->setEnabled(isEditable);
    m_labels->setEnabled(isEditable && attribute.type == ColumnType::Nominal);
    m_isUsed->setText(isClass ? tr("The class: what is predicted") : m_isUsed->accessibleName());
    m_isUsed->setChecked(!attribute.ignored && attribute.type != ColumnType::Text);
    m_isUsed->setEnabled(isEditable && !isClass && attribute.type != ColumnType::Text);
}

void ColumnPanel::showFigures(const Schema &schema, ColumnIndex column, const ColumnSummary &summary,
                              const Histogram &histogram)
{
    const Attribute &attribute = schema[column];
    const QString values = attribute.type == ColumnType::Nominal
                               ? toQt(counted(attribute.labels.size(), "label"))
                               : sentenceCase(toQt(valuesText(attribute, summary)));
    const QString missing = summary.missing == 0
                                ? tr("none missing")
                                : tr("%1 missing").arg(countText(static_cast<double>(summary.missing)));
    m_summary->setText(histogram.bins.empty() ? tr("No values yet.") : values + "; " + missing + ".");
    m_histogram->setHistogram(histogram, schema, column);
    m_histogram->setVisible(!histogram.bins.empty());
    m_legend->setClasses(histogram.bins.empty() ? Attribute() : schema.classAttribute());
}

void ColumnPanel::showProblems(const std::vector<Notice> &problems)
{
    constexpr std::size_t mostShown = 12;
    clearLayout(m_problems);
    for (const Notice &problem : std::span(problems).first(std::min(problems.size(), mostShown)))
        m_problems->addWidget(makeProblemCard(problem));
    if (problems.empty())
        m_problems->addWidget(makeLabel(TextRole::Muted, tr("Nothing was found that would spoil a model.")));
    if (problems.size() > mostShown)
        m_problems->addWidget(
            makeLabel(TextRole::Muted, tr("And %1 more.").arg(problems.size() - mostShown)));
}

void ColumnPanel::startRenaming()
{
    m_focusBefore = window()->focusWidget();
    m_name->setFocus();
    m_name->selectAll();
}

void ColumnPanel::finishRenaming()
{
    if (!m_name->isModified())
        return;
    const QString typed = m_name->text();
    m_name->setText(m_shownName);
    emit renameRequested(typed);
}

} // namespace coppice
