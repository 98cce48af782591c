#include "widgets/learner/test_panel.h"

#include "widgets/common/labels.h"
#include "widgets/options/option_form.h"

#include <QComboBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QPushButton>
#include <QSpinBox>

namespace coppice {
namespace {

QSpinBox *makeWholeBox(const QString &objectName, const QString &name, int least, int most, int value)
{
    auto *box = named(new QSpinBox, objectName, name);
    box->setRange(least, most);
    box->setValue(value);
    box->setMinimumWidth(70);
    box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    return box;
}

} // namespace

TestPanel::TestPanel(QWidget *parent)
    : QWidget(parent),
      m_form(makeCompactForm(this)),
      m_way(named(new QComboBox, "testWay", tr("How to test"))),
      m_folds(makeWholeBox("folds", tr("Folds"), 2, 1000, static_cast<int>(CrossValidation().folds))),
      m_percent(makeWholeBox("trainingPercent", tr("Train on"), 1, 99,
                             static_cast<int>(PercentageSplit().trainingPercent))),
      m_seed(makeWholeBox("seed", tr("Seed"), 0, std::numeric_limits<int>::max(),
                          static_cast<int>(CrossValidation().seed))),
      m_chooseFile(named(new QPushButton, "chooseTestFile", tr("Choose the test file"))),
      m_wantedFolds(m_folds->value())
{
    setObjectName("testPanel");
    m_way->addItems({tr("Cross-validation"), tr("Leave one out"), tr("Percentage split"),
                     tr("A separate test file"), tr("The training rows")});
    m_percent->setSuffix(" %");
    m_folds->setToolTip(tr("Each fold is tested on a model learned from the others."));
    m_seed->setToolTip(
        tr("Decides how the rows are shuffled. The same seed gives the same folds as in Weka."));
    m_chooseFile->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_form->addRow(m_way);
    for (QSpinBox *box : {m_folds, m_percent, m_seed})
        m_form->addRow(box->accessibleName(), box);
    m_form->addRow(m_chooseFile);

    connect(m_way, &QComboBox::currentIndexChanged, this, &TestPanel::showFields);
    connect(m_folds, &QSpinBox::valueChanged, this, [this](int folds) { m_wantedFolds = folds; });
    connect(m_chooseFile, &QPushButton::clicked, this, &TestPanel::testFileRequested);
    setTestFile({});
    showFields();
}

TestPlan TestPanel::plan() const
{
    switch (m_way->currentIndex()) {
    case EachRow:
        return LeaveOneOut();
    case Percentage:
        return PercentageSplit{static_cast<double>(m_percent->value()), m_seed->value()};
    case File:
        return OnTestTable();
    case TrainingRows:
        return OnTrainingRows();
    default:
        return CrossValidation{static_cast<std::size_t>(m_folds->value()), m_seed->value()};
    }
}

void TestPanel::setTestFile(const QString &path)
{
    m_testFile = path;
    m_chooseFile->setText(path.isEmpty() ? tr("Choose a File…") : plainCaption(QFileInfo(path).fileName()));
    m_chooseFile->setToolTip(plainTip(path));
}

void TestPanel::setRowCount(std::size_t rows)
{
    const QSignalBlocker blocker(m_folds);
    m_folds->setMaximum(static_cast<int>(std::clamp<std::size_t>(rows, 2, 1000)));
    m_folds->setValue(m_wantedFolds);
}

void TestPanel::showFields()
{
    const int way = m_way->currentIndex();
    m_form->setRowVisible(m_folds, way == Folds);
    m_form->setRowVisible(m_percent, way == Percentage);
    m_form->setRowVisible(m_seed, way == Folds || way == Percentage);
    m_form->setRowVisible(m_chooseFile, way == File);
}

} // namespace coppice
