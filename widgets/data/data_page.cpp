#include "widgets/data/data_page.h"

#include "widgets/common/labels.h"
#include "widgets/common/layouts.h"
#include "widgets/common/notice_bar.h"
#include "widgets/data/find_bar.h"
#include "widgets/data/grid_model.h"
#include "widgets/data/grid_view.h"
#include "widgets/data/row_test_bar.h"

#include <QToolBar>

namespace coppice {

DataPage::DataPage(QWidget *parent)
    : QWidget(parent),
      tools(new QToolBar),
      notes(named(new NoticeBar(NoticeBar::Tone::Quiet), "readerNotes", tr("How the file was read"))),
      rowTests(new RowTestBar),
      findBar(new FindBar),
      model(new GridModel(this)),
      grid(named(new GridView(model), "dataTable", tr("The data")))
{
    setObjectName("dataPage");
    tools->setIconSize({16, 16});
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    auto *rule = new QWidget;
    rule->setFixedHeight(1);
    rule->setAutoFillBackground(true);
    rule->setBackgroundRole(QPalette::Mid);
    stackTightly(this, {notes, tools, rowTests, findBar, rule, grid}, grid);
    setFocusProxy(grid);
    connect(findBar, &FindBar::closed, grid, qOverload<>(&QWidget::setFocus));
}

} // namespace coppice
