// Derives the table of human gene identifiers from Bioconductor's org.Hs.eg.db (Marc Carlson, Artistic-2.0).
//
//   apt-get download r-bioc-org.hs.eg.db && dpkg-deb -x r-bioc-org.hs.eg.db_*.deb package
//   node scripts/identifiers.js package/usr/lib/R/site-library/org.Hs.eg.db/extdata/org.Hs.eg.sqlite
//
// It needs the sqlite3 command. src/prepare/genes/identifiers.rs describes the format and reads it.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

const OUTPUT = new URL("../src/prepare/genes/identifiers.bin", import.meta.url);
const database = process.argv[2];
if (!database) throw new Error("Give the path of org.Hs.eg.sqlite.");

function query(sql) {
  return JSON.parse(execFileSync("sqlite3", ["-readonly", "-json", database, sql], { maxBuffer: 2 ** 28 }));
}

const genes = new Map(
  query(
    `SELECT _id, CAST(gene_id AS INTEGER) AS entrez, UPPER(symbol) AS symbol
     FROM genes JOIN gene_info USING (_id) JOIN genetype USING (_id)
     WHERE gene_type != 'biological-region' ORDER BY entrez`,
  ).map((gene) => [gene._id, { ...gene, ensembl: [], proteins: [], aliases: [] }]),
);

// An Ensembl identifier that several genes share goes to the oldest that codes for a protein: the others are
// read-through transcripts and loci that overlap it.
for (const [field, table, column] of [
  ["ensembl", "ensembl", "ensembl_id"],
  ["proteins", "ensembl_prot", "prot_id"],
]) {
  const taken = new Set();
  const rows = query(
    `SELECT _id, ${column} AS name FROM ${table} JOIN genes USING (_id) JOIN genetype USING (_id)
     ORDER BY name, gene_type != 'protein-coding', CAST(gene_id AS INTEGER)`,
  );
  for (const { _id, name } of rows) {
    if (!taken.has(name)) genes.get(_id)?.[field].push(Number(name.slice("ENSG".length)));
    taken.add(name);
  }
}

const unambiguousAliases = query(
  `SELECT UPPER(alias_symbol) AS name, MIN(_id) AS _id FROM alias
   WHERE name NOT IN (SELECT UPPER(symbol) FROM gene_info) AND name NOT LIKE '% %'
   GROUP BY name HAVING COUNT(DISTINCT _id) = 1 ORDER BY name`,
);
for (const { _id, name } of unambiguousAliases) genes.get(_id)?.aliases.push(name);

// "LOC" and the Entrez number is the symbol of a gene that has no name, which the reader works out by itself.
const symbolOf = (gene) => (gene.symbol === `LOC${gene.entrez}` ? "" : gene.symbol);
const kept = [...genes.values()].filter((gene) => symbolOf(gene) || gene.ensembl.length || gene.aliases.length);
const lines = [
  kept.map((gene, index) => gene.entrez - (kept[index - 1]?.entrez ?? 0)),
  kept.map((gene) => gene.ensembl.join(" ")),
  kept.map((gene) => gene.proteins.join(" ")),
  kept.map((gene) => [symbolOf(gene), ...gene.aliases].join(" ")),
];
const compressed = gzipSync(lines.map((line) => `${line.join("\t")}\n`).join(""), { level: 9 });
writeFileSync(OUTPUT, compressed);
console.log(`${kept.length} genes, ${compressed.length} bytes`);
