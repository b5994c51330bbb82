//! What is learned from one cohort is applied to another.

use super::*;

#[test]
fn a_second_cohort_gets_the_variables_and_levels_of_the_first() {
    let stage = |row: usize| if row < 9 { ["x", "y", "z"][row % 3] } else { ["early", "late"][row % 2] };
    let mut first = Study::of("a.csv", csv("stage,ERBB2,MYC,TP53", 240, |row| format!("{},~,~,~", stage(row))))
        .edit("stage", VariableEdit { rename: Some("Stage".into()), ..Default::default() });
    let line = |row: usize| format!("~,~,~,{}", ["LATE", "y", "early", "unheard of"][row % 4]);
    let mut second = Study::of("b.csv", csv("KRAS,MYC,ENSG00000141736,stage", 40, line));
    let control = &Control::silent();
    let [first, second] =
        [&mut first, &mut second].map(|study| study.workspace.plan(&study.analysis, control).unwrap());
    let table = first.recipe().unwrap().apply(&second, None, 1, control).unwrap();
    assert_eq!(names(&table), ["Stage", "ERBB2", "MYC"]);
    assert_eq!(labels(&table, "Stage")[..3], ["late", "Other (rare)", "early"]);
    assert!((numbers(&table, "ERBB2")[5] - noise("ENSG00000141736", 5)).abs() < 1e-4);
    assert!(table.variables[0].missing_rows().is_empty() && table.variables[0].levels().len() == 3);
}

#[test]
fn levels_match_by_their_short_forms_but_one_stage_is_not_another() {
    let line = |sexes: [&str; 2], stages: [&str; 3], row: usize| format!("{},{},~,~", sexes[row % 2], stages[row % 3]);
    let study = |sexes, stages| Study::of("a.csv", csv("sex,stage,MYC,TP53", 120, |row| line(sexes, stages, row)));
    let plan = |mut study: Study| study.workspace.plan(&study.analysis, &Control::silent()).unwrap();
    let recipe = plan(study(["male", "female"], ["Stage I", "Stage II", "Stage III"])).recipe().unwrap();
    let apply = |stages| recipe.apply(&plan(study(["F", "M"], stages)), None, 1, &Control::silent()).unwrap();
    let table = apply(["II", "III", "I"]);
    assert_eq!(labels(&table, "sex")[..2], ["female", "male"]);
    assert_eq!(labels(&table, "stage")[..3], ["Stage II", "Stage III", "Stage I"]);
    let table = apply(["Stage II", "Stage III", "Stage IV"]);
    assert!(table.design.imputed.iter().any(|(name, rows)| name == "stage" && rows.len() == 40));
}

#[test]
fn a_cohorts_own_table_is_what_its_recipe_makes_of_it() {
    let stage = |row: usize| if row < 9 { ["x", "y", "z"][row % 3] } else { ["early", "Late", "late", ""][row % 4] };
    let line = |row: usize| format!("{},{},~,~", stage(row), if row.is_multiple_of(11) { "" } else { "~" });
    let (mut study, control) = (Study::of("a.csv", csv("stage,ERBB2,MYC,TP53", 240, line)), &Control::silent());
    let plan = study.workspace.plan(&study.analysis, control).unwrap();
    let table = plan.complete_table(3, control).unwrap();
    assert_eq!(table.design.imputed.len(), 2);
    assert_eq!(table, plan.recipe().unwrap().apply(&plan, None, 3, control).unwrap());
}
