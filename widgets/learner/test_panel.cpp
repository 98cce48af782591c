#include "widgets/learner/test_panel.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/options/option_form.h"

#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QJsonObject>
#include <QPushButton>
#include <QSpinBox>

namespace coppice {
namespace {

QSpinBox *makeWholeBox(const QString &objectName, const QString &name, int least, int most, auto value)
{
    auto *box = named(new QSpinBox, objectName, name);
    box->setRange(least, most);
    box->setValue(static_cast<int>(value));
    return box;
}

} // namespace

TestPanel::TestPanel(QWidget *parent)
    : QWidget(parent),
      m_form(makeCompactForm(this)),
      m_way(named(new QComboBox, "testWay", tr("How to test"))),
      m_time(makeNarrowChoice("orderBy", tr("Time column"), 4)),
      m_folds(makeWholeBox("folds", tr("Folds"), 2, 1000, CrossValidation().folds)),
      m_percent(makeWholeBox("trainingPercent", tr("Train on"), 1, 99, PercentageSplit().trainingPercent)),
      m_stretches(makeWholeBox("stretches", tr("Test stretches"), 1, 100, InTimeOrder().folds)),
      m_repeats(makeWholeBox("repeats", tr("Repeats"), 1, 1000, Dealing().repeats)),
      m_seed(makeWholeBox("seed", tr("Seed"), 0, std::numeric_limits<int>::max(), Dealing().seed)),
      m_group(makeNarrowChoice("groupBy", tr("Keep together"), 4)),
      m_chooseFile(named(new QPushButton, "chooseTestFile", tr("Choose the test file"))),
      m_wantedFolds(m_folds->value())
{
    setObjectName("testPanel");
    m_way->addItems({tr("Cross-validation"), tr("Leave one out"), tr("Percentage split"),
                     tr("Past against future"), tr("A separate test file"), tr("The training rows")});
    m_percent->setSuffix(" %");
    m_folds->setToolTip(tr("Each fold is tested on a model learned from the others."));
    m_seed->setToolTip(
        tr("Decides how the rows are shuffled. The same seed gives the same folds as in Weka."));
    m_repeats->setToolTip(
        tr("Deals the rows again with each next seed, which shows how much the score owes to luck."));
    m_group->setToolTip(tr("Rows with the same value in this column, such as one customer's, are never "
                           "parted between training and test."));
    m_time->setToolTip(
        tr("The model learns from the earliest rows by this column, and is tested on the later ones."));
    m_stretches->setToolTip(
        tr("Tests the later rows in this many stretches, each with a model of all that came before it."));
    m_chooseFile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_form->addRow(m_way);
    for (QWidget *field : std::initializer_list<QWidget *>{m_time, m_folds, m_percent, m_stretches, m_repeats,
                                                           m_seed, m_group})
        addCompactRow(m_form, field->accessibleName(), field);
    m_form->addRow(m_chooseFile);

    connect(m_way, &QComboBox::currentIndexChanged, this, &TestPanel::showFields);
    connect(m_folds, &QSpinBox::valueChanged, this, [this](int folds) { m_wantedFolds = folds; });
    connect(m_chooseFile, &QPushButton::clicked, this, &TestPanel::testFileRequested);
    setTestFile({});
    showFields();
}

TestPlan TestPanel::plan() const
{
    const std::string groupBy = m_group->currentIndex() > 0 ? m_group->currentText().toStdString() : "";
    const Dealing dealing{m_seed->value(), static_cast<std::size_t>(m_repeats->value()), groupBy};
    const auto percent = static_cast<double>(m_percent->value());
    switch (m_way->currentIndex()) {
    case EachRow:
        return LeaveOneOut{{.groupBy = groupBy}};
    case Percentage:
        return PercentageSplit{percent, dealing};
    case Time:
        return InTimeOrder{m_time->currentText().toStdString(), percent,
                           static_cast<std::size_t>(m_stretches->value())};
    case File:
        return OnTestTable();
    case TrainingRows:
        return OnTrainingRows();
    default:
        return CrossValidation{static_cast<std::size_t>(m_folds->value()), dealing};
    }
}

void TestPanel::setTestFile(const QString &path)
{
    m_testFile = path;
    m_chooseFile->setText(path.isEmpty() ? tr("Choose a File…") : plainCaption(QFileInfo(path).fileName()));
    m_chooseFile->setToolTip(plainTip(path));
}

void TestPanel::setTable(const Dataset &table)
{
    const QSignalBlocker blocker(m_folds);
    m_folds->setMaximum(static_cast<int>(std::clamp<RowIndex>(table.rowCount(), 2, 1000)));
    m_folds->setValue(m_wantedFolds);
    QStringList all{tr("(nothing)")};
    QStringList dates;
    QStringList numbers;
    for (const Attribute &attribute : table.schema().attributes) {
        all << toQt(attribute.name);
        if (!attribute.hasLabels())
            (attribute.type == ColumnType::Date ? dates : numbers) << all.last();
    }
    refill(m_group, all);
    refill(m_time, dates + numbers);
}

QJsonObject TestPanel::state() const
{
    QJsonObject state{{"file", m_testFile}};
    for (const QSpinBox *box : findChildren<QSpinBox *>())
        state[box->objectName()] = box->value();
    for (const QComboBox *list : findChildren<QComboBox *>())
        state[list->objectName()] = list->currentIndex();
    return state;
}

void TestPanel::restore(const QJsonObject &state)
{
    setTestFile(state["file"].toString());
    for (QSpinBox *box : findChildren<QSpinBox *>())
        box->setValue(state[box->objectName()].toInt(box->value()));
    // A list that the state does not mention goes back to its start, since it was about another table.
    for (QComboBox *list : findChildren<QComboBox *>())
        list->setCurrentIndex(std::min(std::max(state[list->objectName()].toInt(), 0), list->count() - 1));
}

void TestPanel::showFields()
{
    const int way = m_way->currentIndex();
    m_form->setRowVisible(m_time, way == Time);
    m_form->setRowVisible(m_folds, way == Folds);
    m_form->setRowVisible(m_percent, way == Percentage || way == Time);
    m_form->setRowVisible(m_stretches, way == Time);
    m_form->setRowVisible(m_repeats, way == Folds || way == Percentage);
    m_form->setRowVisible(m_seed, way == Folds || way == Percentage);
    m_form->setRowVisible(m_group, way == Folds || way == Percentage || way == EachRow);
    m_form->setRowVisible(m_chooseFile, way == File);
}

} // namespace coppice
