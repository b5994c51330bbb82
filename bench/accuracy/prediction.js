// The piMGM paper's figure 7: predicting the four subtypes from their neighbours, under four sets of priors.
import { breast, cells, printTable, random, read, records, write } from "../tools.js";

export default function prediction(context) {
  const files = breast(context, "Figure 7");
  if (!files) return;
  const [header, ...rows] = cells(read(files.table));
  const table = write(context.scratch, "subtypes.tsv", [header, ...rows.filter(([, subtype]) => subtype !== "Normal")]);
  const { shuffled } = random(1);
  const sets = [1, 2, 3, 4, 5].map((set) => [`Random ${set}`, "na", ...shuffled(header.slice(2)).slice(0, 50)]);
  const junk = ["--prior", write(context.scratch, "random.gmt", sets)];
  const pam50 = ["--prior", files.pam50];
  const predict = (priors) => records(context.edgewise(["predict", table, "--target", "Subtype", ...priors]));
  const [none, withJunk] = predict(junk);
  const models = {
    "No prior": none,
    "Five random lists": withJunk,
    PAM50: predict(pam50)[1],
    Both: predict([...junk, ...pam50])[1],
  };
  printTable(
    "Figure 7: 10-fold prediction of subtype",
    ["Priors", "Accuracy", "SE", "Features", "Stability"],
    Object.entries(models).map(([name, model]) => [
      name,
      Number(model.accuracy),
      Number(model.standard_error),
      Number(model.features).toFixed(1),
      Number(model.stability),
    ]),
  );
  const scores = records(context.edgewise(["pathways", table, ...junk, ...pam50]));
  printTable(
    "The lists on the whole table",
    ["List", "Tau", "p"],
    scores.map(({ pathway, tau, p_value }) => [pathway, Number(tau), Number(p_value).toFixed(4)]),
  );
}
