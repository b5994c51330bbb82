//! Reading priors, gene lists and reference networks.

use std::collections::BTreeSet;

use edgewise::read::File;
use edgewise::read::priors::{Knowledge, Recognised, read_knowledge, recognise};

use crate::common::{case, edgewise, edgewise_on, shared};

fn file(name: &str, text: &str) -> File {
    File::new(name, text.as_bytes().to_vec())
}

fn recognised(file: &File) -> Option<Recognised> {
    recognise(file, &file.first_rows(None).unwrap_or_default())
}

/// `name: A>B=1 ...` for each source, or `name: A B` for each list.
fn read(name: &str, text: &str) -> String {
    let parts: Vec<String> = match read_knowledge(&file(name, text), None) {
        Err(error) => vec![error.to_string()],
        Ok(Knowledge::Lists(lists)) => {
            lists.iter().map(|list| format!("{}: {}", list.name, list.genes.join(" "))).collect()
        }
        Ok(Knowledge::Pairs(file)) => (file.sources.iter())
            .map(|source| {
                let arcs = source
                    .statements
                    .iter()
                    .map(|s| format!("{}>{}={}", file.names[s.source], file.names[s.target], s.probability));
                format!("{}: {}", source.name, arcs.collect::<Vec<_>>().join(" "))
            })
            .collect(),
    };
    parts.join("; ")
}

#[test]
fn edge_lists_as_people_write_them() {
    for text in [
        "source\ttarget\tprobability\nESR1\tPGR\t0.9\nPGR\tMYC\t0.25\n",
        "ESR1 PGR 0.9\nPGR MYC 0.25\n",
        "My prior\n\nGene A;Gene B;Prob\r\nESR1;PGR;0,9\r\n\r\nPGR;MYC;0,25\r\n",
        "# a comment\nfirst,second,strength\nESR1,PGR,90%\nPGR,MYC,25%\nPGR,PGR,100%\nESR1,PGR,10%\nMYC,ESR1,NA\n",
        "\"from\" \"to\" \"weight\"\n\"1\" \"ESR1\" \"PGR\" 0.9\n\"2\" \"PGR\" \"MYC\" 0.25\n",
        ",ESR1,PGR,MYC\nESR1,,0.9,\nPGR,NA,,0.25\nMYC,,,\n",
        ",ESR1,PGR,MYC\nesr1,,0.9,\nPgr,NA,,0.25\nmyc,,,\n",
    ] {
        assert_eq!(read("p.txt", text), "p: ESR1>PGR=0.9 PGR>MYC=0.25", "{text}");
    }
}

#[test]
fn numbers_that_are_no_probabilities_are_not_read_as_them() {
    for text in [
        "ESR1\tPGR\tActivation\t123\nPGR\tMYC\tUnknown\t456\n",
        "source\ttarget\tsign\nESR1\tPGR\t0\nPGR\tMYC\t1\n",
        "source\ttarget\tweight\nESR1\tPGR\t-0.4\nPGR\tMYC\t0.2\n",
        "source\ttarget\tp_value\nESR1\tPGR\t0.01\nPGR\tMYC\t0.02\n",
        "gene1,gene2,adj.P.Val\nESR1,PGR,0.01\nPGR,MYC,0.02\n",
        "ESR1\tPGR\t12\nPGR\tMYC\t3\n",
    ] {
        assert_eq!(read("p.tsv", text), "p: ESR1>PGR=1 PGR>MYC=1", "{text}");
    }
    assert!(read("p.tsv", "a\tb\tprob\nX\tY\t0.5\nY\tZ\t1.5\n").contains("line 3: the probability is \"1.5\""));
    assert!(read("p.csv", ",X,Y\nX,0,3\nY,3,0\n").contains("line 2, column Y"));
    assert!(read("p.csv", ",X,Y\nX,0,1\nY,about 1,0\n").contains("line 3, column X"));
    assert!(read("p.txt", "X Y O.5\nY Z 0.5\nZ W 0.5\n").contains("line 1"));
    assert!(
        read("p.txt", "A B .1\nB C .2\nC D 95\nD E .4\nE F .5\nF G .6\n").contains("line 3: the probability is 95")
    );
    assert_eq!(read("p.tsv", ""), "p.tsv is empty.");
}

#[test]
fn a_blank_or_a_zero_is_not_a_certain_edge() {
    assert_eq!(read("p.csv", "source,target,probability\nX,Y,0.9\nY,Z,\nZ,W,0.2\n"), "p: X>Y=0.9 Z>W=0.2");
    assert_eq!(read("p.csv", "source,target,weight\nX,Y,-1\nY,Z,0\nZ,W,1\n"), "p: X>Y=1 Y>Z=0 Z>W=1");
    assert_eq!(read("p.tsv", "X\tY\t0.9\nY\tZ\nZ\tW\t0.2\n"), "p: X>Y=0.9 Y>Z=1 Z>W=0.2");
}

#[test]
fn a_file_named_as_the_truth_is_not_a_prior() {
    let edges = "source\ttarget\nX\tY\nY\tZ\nZ\tW\n";
    assert_eq!(recognised(&file("true-network.tsv", edges)), Some(Recognised::Reference));
    assert_eq!(recognised(&file("network.tsv", edges)), Some(Recognised::Prior));
}

#[test]
fn a_column_can_name_the_sources() {
    for text in ["gene_a\tgene_b\tsource\nX\tY\tone\nY\tZ\ttwo\n", "one\tX\tY\ntwo\tY\tZ\n"] {
        assert_eq!(read("p.tsv", text), "one: X>Y=1; two: Y>Z=1");
    }
}

#[test]
fn sif_graph_text_and_kgml() {
    assert_eq!(read("p.sif", "X pd Y Z\nLONE\nY pp Z\n"), "p: X>Y=1 X>Z=1 Y>Z=1 Z>Y=1");
    let extended = "PARTICIPANT_A\tINTERACTION_TYPE\tPARTICIPANT_B\nX\tcatalysis-precedes\tY\n\nPARTICIPANT\tTYPE\tNAME\nX\tProtein\tX_HUMAN\n";
    assert_eq!(read("p.txt", extended), "p: X>Y=1");
    assert_eq!(read("p.txt", "Graph Nodes:\na;b;c\n\nGraph Edges:\n1. a --> b\n2. b --- c\n"), "p: a>b=1 b>c=1 c>b=1");
    let kgml = r#"<?xml version="1.0"?><!DOCTYPE pathway SYSTEM "KGML.dtd"><pathway title="Cycle">
        <entry id="1" name="hsa:1 hsa:2" type="gene"/><entry id="2" name="hsa:3" type="gene"/>
        <entry id="3" name="hsa:4" type="gene"/><entry id="4" name="path:hsa1" type="map"/>
        <entry id="5" name="undefined" type="group"><component id="2"/><component id="3"/></entry>
        <relation entry1="1" entry2="5" type="PPrel"><subtype name="activation"/></relation>
        <relation entry1="2" entry2="3" type="maplink"/></pathway>"#;
    assert_eq!(read("p.xml", kgml), "Cycle: 1>3=1 1>4=1 2>3=1 2>4=1");
    assert!(read("p.xml", &kgml[..200]).contains("not whole KGML"));
}

#[test]
fn gene_lists_as_people_write_them() {
    for text in [
        "ESR1\nPGR\nMYC\nBCL2\nESR1\n",
        "Gene symbol\nESR1\nPGR\n\nMYC\nBCL2\n",
        "ESR1, PGR, MYC, BCL2",
        "gene,logFC,FDR\nESR1,1,0.1\nPGR,1,0.1\nMYC,1,0.1\nBCL2,1,0.1\nTotal,4,0.4\n",
        "ESR1 PGR MYC BCL2\n",
        "gene\tlogFC\nESR1\t2.5\nPGR\t-1.5\nMYC\t0.3\nBCL2\t4\n",
    ] {
        assert_eq!(read("p.txt", text), "p: ESR1 PGR MYC BCL2", "{text}");
    }
    assert_eq!(read("p.gmt", "SET_A\thttp://a\tX\tY\nWP2\tSome pathway\tZ\n"), "SET_A: X Y; Some pathway (WP2): Z");
}

#[test]
fn tables_and_probe_maps_are_not_taken_for_priors() {
    let rows = |header: &str, row: fn(usize) -> String| {
        format!("{header}\n{}", (0..40).map(|i| row(i) + "\n").collect::<String>())
    };
    for text in [
        rows("a,b", |i| format!("{i}.5,{}.1", i % 7)),
        rows("var1,var2", |i| format!("{},{}", ["yes", "no"][i % 2], ["yes", "no"][i / 2 % 2])),
        rows("sample,source,target", |i| {
            format!("S{i},{},{}", ["blood", "skin"][i % 2], ["EGFR", "ALK", "MET"][i % 3])
        }),
        rows("probe,symbol", |i| format!("{i}_at,GENE{}", i / 2)),
        rows("gene,sample,value", |i| format!("G{},S{},{i}.5", i / 8, i % 8)),
    ] {
        assert_eq!(recognised(&file("data.csv", &text)), None, "{text}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn real_files_give_their_known_counts() {
    let open = |path: &str| File::new(path.rsplit('/').next().unwrap(), std::fs::read(shared(path)).unwrap());
    for (path, kind, n_sources, n_names, n_pairs) in [
        ("priors/string_interactions.tsv", Recognised::Prior, 1, None, Some(294)),
        ("priors/trrust_rawdata.human.tsv", Recognised::Prior, 1, None, None),
        ("priors/pathwaycommons_extended_sif.txt", Recognised::Prior, 1, None, None),
        ("priors/pathwaycommons_tca_cycle.sif", Recognised::Prior, 1, None, Some(24)),
        ("priors/kgml/hsa04010.xml", Recognised::Prior, 1, Some(265), None),
        ("priors/kegg_signalling_edges.tsv", Recognised::Prior, 49, Some(2290), None),
        ("priors/reactome_pathway_edges.tsv.gz", Recognised::Prior, 1172, None, None),
        ("priors/h.all.v7.0.symbols.gmt", Recognised::GeneList, 50, None, None),
        ("priors/pam50_genes.txt", Recognised::GeneList, 1, None, None),
        ("small/sachs.2005.ground.truth.graph.txt", Recognised::Reference, 1, Some(11), Some(20)),
        ("timeseries/dream4/DREAM4_GoldStandard_InSilico_Size10_1.tsv", Recognised::Reference, 1, Some(10), Some(13)),
    ] {
        assert_eq!(recognised(&open(path)), Some(kind), "{path}");
        match read_knowledge(&open(path), None).unwrap() {
            Knowledge::Lists(lists) => assert_eq!(lists.len(), n_sources),
            Knowledge::Pairs(file) => {
                assert_eq!(file.sources.len(), n_sources, "{path}");
                assert!(
                    file.sources.iter().flat_map(|source| &source.statements).all(|stated| stated.probability <= 1.0)
                );
                assert_eq!(n_names.and(Some(file.names.len())), n_names, "{path}");
                assert_eq!(n_pairs.and(Some(file.sources[0].n_edges())), n_pairs, "{path}");
            }
        }
    }
}

#[test]
fn a_title_above_a_gene_list_is_no_gene() {
    let titles = [
        "My favourite genes\n",
        "PAM50_genes\n",
        "Breast Cancer\n\n",
        "Table S2. Up in tumours, FDR < 0.05\nFrom the second batch\n",
        "Luminal:\n",
        "Luminal: ",
        "PAM50\nGene symbol\n",
        "LUMINAL_UP\n> Up in luminal tumours\n",
    ];
    for title in titles {
        assert_eq!(
            read("p.txt", &format!("{title}ESR1\nPGR\nMYC\nBCL2\nKRT8\n")),
            "p: ESR1 PGR MYC BCL2 KRT8",
            "{title}"
        );
    }
    for text in
        ["My genes\nESR1, PGR, MYC, BCL2\n", "My genes\nESR1 PGR MYC BCL2\n", "Luminal genes: ESR1 PGR MYC BCL2"]
    {
        assert_eq!(read("p.txt", text), "p: ESR1 PGR MYC BCL2", "{text}");
    }
    for names in [["Gapdh", "Actb", "Myc"], ["wingless", "dpp", "hh"], ["ESR1", "Tumour size", "PGR"]] {
        assert_eq!(read("p.txt", &names.join("\n")), format!("p: {}", names.join(" ")));
    }
}

#[test]
fn an_unfamiliar_header_is_no_edge() {
    for header in
        ["Upstream,Downstream", "Regulating gene,Regulated gene", "KINASE,SUBSTRATE", "Sender,Receiver", "TF,Bound"]
    {
        assert_eq!(read("p.csv", &format!("{header}\nESR1,PGR\nPGR,MYC\n")), "p: ESR1>PGR=1 PGR>MYC=1", "{header}");
    }
    assert_eq!(read("p.csv", "Gapdh,Notch\nMyc,Jun\nJun,Fos\n"), "p: Gapdh>Notch=1 Myc>Jun=1 Jun>Fos=1");
    assert_eq!(read("p.csv", "Subtype,Stage\nESR1,Subtype\n"), "p: Subtype>Stage=1 ESR1>Subtype=1");
    assert_eq!(read("p.csv", "gene_1,gene_2\ngene_3,gene_4\n"), "p: gene_1>gene_2=1 gene_3>gene_4=1");
}

#[test]
fn totals_and_notes_are_no_part_of_a_matrix() {
    for text in [
        ",X,Y,Z\nX,,1,1\nY,,,1\nZ,,,\nTotal,0,1,2\n",
        "```csv\n,X,Y,Z\n,-,-,-\nX,,1,1\nY,,,1\nZ,,,\n```\n",
        ",X,Y,Z,Remarks\nX,,1,1,sure\nY,,,1,likely\nZ,,,,none\n",
        ",X,Y,Z,Sum\nX,,1,1,2\nY,,,1,1\nZ,,,,0\nSum,0,1,2,3\n",
        ",X,Y,Z\nX,,1,100%\nY,,,1\nZ,,,\n\nDrawn from the literature\n",
    ] {
        assert_eq!(recognised(&file("p.csv", text)), Some(Recognised::Prior), "{text}");
        assert_eq!(read("p.csv", text), "p: X>Y=1 X>Z=1 Y>Z=1", "{text}");
    }
}

#[test]
fn strings_bulk_files_lose_the_species_and_say_why_proteins_match_poorly() {
    let links = |pair: &str| format!("protein1 protein2 combined_score\n{pair} 900\n");
    assert_eq!(read("p.txt", &links("4932.YAL001C 4932.YBR123C")), "p: YAL001C>YBR123C=0.95");
    let advises = |pair: &str| match read_knowledge(&file("p.txt", &links(pair)), None).unwrap() {
        Knowledge::Pairs(file) => file.notes.iter().any(|note| note.text.contains("export that network as TSV")),
        Knowledge::Lists(_) => panic!("{pair} is no list"),
    };
    assert!(advises("9606.ENSP00000206249 9606.ENSP00000325120"));
    assert!(advises("10090.ENSMUSP00000070070 10090.ENSMUSP00000000001"));
    assert!(!advises("4932.YAL001C 4932.YBR123C"));
}

#[test]
fn test_results_and_ranked_genes_are_gene_lists() {
    let shapes = [
        ("\"\",baseMean,log2FoldChange,pvalue,padj\n", "{gene},310.5,1.5,0.001,0.02\n"),
        ("logFC\tt\tP.Value\tB\n", "{gene}\t1.5\t4.1\t0.001\t2.2\n"),
        ("ID,P.Value,logFC,Gene.symbol,Gene.title\n", "{gene}_at,0.01,1.5,{gene},a receptor\n"),
        ("Gene,Notes\n", "{gene},checked\n"),
        ("gene,logFC,FDR\n", "{gene},1.5,0.02\n"),
        ("", "{gene}\t2.5\n"),
        ("", "- {gene}\n"),
    ];
    for (header, line) in shapes {
        let text =
            header.to_string() + &["ESR1", "PGR", "MYC", "BCL2"].map(|gene| line.replace("{gene}", gene)).concat();
        assert_eq!(recognised(&file("p.txt", &text)), Some(Recognised::GeneList), "{text}");
        assert_eq!(read("p.txt", &text), "p: ESR1 PGR MYC BCL2", "{text}");
    }
}

#[test]
fn what_only_resembles_a_title_a_header_or_a_test_is_kept() {
    assert_eq!(read("p.txt", "Lymph node status\nESR1\nPGR\nMYC\n"), "p: Lymph node status ESR1 PGR MYC");
    let scored = edgewise::read::priors::read_gene_lists(&file("p.txt", "ESR1: 9.2\nPGR: 8.1\nMYC: 3\n"), None);
    assert_eq!(scored.unwrap()[0].genes, ["ESR1", "PGR", "MYC"]);
    assert_eq!(read("p.csv", ",X,Function\nX,,1\nFunction,,\n"), "p: X>Function=1");
    for [source, target] in [["TF", "TFRC"], ["Pparg", "Adipoq"], ["Smoking", "Stage"]] {
        let expected = format!("p: {source}>{target}=1 Esr1>Tff1=1");
        assert_eq!(read("p.csv", &format!("{source},{target}\nEsr1,Tff1\n")), expected);
    }
    for header in ["miRNA,Gene,FDR", "Gene,Protein,pvalue"] {
        let text = format!("{header}\nESR1,PGR,0.01\nPGR,MYC,0.02\n");
        assert_eq!(read("p.csv", &text), "p: ESR1>PGR=1 PGR>MYC=1", "{header}");
    }
}

#[test]
fn every_score_of_string_is_evidence_for_its_edge() {
    for text in [
        "protein1 protein2 combined_score\nESR1 PGR 900\nPGR MYC 250\n",
        "#node1\tnode2\tnode1_string_id\tnode2_string_id\tcoexpression\tcombined_score\nESR1\tPGR\tx\ty\t0\t0.9\nPGR\tMYC\ty\tz\t0\t0.25\n",
    ] {
        assert_eq!(read("p.txt", text), "p: ESR1>PGR=0.95 PGR>MYC=0.625", "{text}");
    }
}

#[test]
fn databases_are_read_as_they_define_themselves() {
    let omnipath =
        "source\ttarget\tsource_genesymbol\ttarget_genesymbol\tis_directed\nP1\tQ1\tX\tY\t1\nP2\tQ2\tY\tZ\t0\n";
    assert_eq!(read("p.tsv", omnipath), "p: X>Y=1 Y>Z=1 Z>Y=1");
    let biogrid = "#ID\tOfficial Symbol Interactor A\tOfficial Symbol Interactor B\tExperimental System\tScore\n\
        1\tX\tY\tTwo-hybrid\t0.2\n2\tY\tZ\tTwo-hybrid\t-\n";
    assert_eq!(read("p.txt", biogrid), "p: X>Y=1 Y>X=1 Y>Z=1 Z>Y=1");
    assert_eq!(
        read("p.txt", "Cell cycle\t\tX\tY\tZ\t\nHypoxia\t\tW,1.0\tX,1.0\t\n"),
        "Cell cycle: X Y Z; Hypoxia: W X"
    );
}

#[test]
fn sif_may_have_any_relation_and_mostly_lone_nodes() {
    for (name, text) in [
        ("p.sif", "X\t1\tY\nY\t-1\tZ\n"),
        ("p.sif", "A\nB\nC\nD\nX phosphorylates Y\nY 7 Z\n"),
        ("p.txt", "X\tactivates\tY\nY\trepresses\tZ\nA\nB\nC\nD\nE\nF\nG\nH\nI\nJ\nK\nL\nM\nN\nO\nP\nQ\nR\nS\nT\n"),
    ] {
        assert_eq!(recognised(&file(name, text)), Some(Recognised::Prior), "{text}");
        assert_eq!(read(name, text), "p: X>Y=1 Y>Z=1", "{text}");
    }
    assert_eq!(read("p.sif", "X\tY\t0.9\nY\tZ\t0.2\n"), "p: X>Y=0.9 Y>Z=0.2");
}

#[test]
fn kegg_links_genes_through_compounds_and_not_where_an_interaction_is_missing() {
    let kgml = r#"<pathway title="P"><entry id="1" name="hsa:1" type="gene"/><entry id="2" name="cpd:C1" type="compound"/>
        <entry id="3" name="hsa:3" type="gene"/><entry id="4" name="hsa:4" type="gene"/>
        <relation entry1="1" entry2="2" type="PCrel"><subtype name="activation"/></relation>
        <relation entry1="2" entry2="3" type="PCrel"><subtype name="activation"/></relation>
        <relation entry1="3" entry2="4" type="GErel"><subtype name="missing interaction"/></relation></pathway>"#;
    assert_eq!(read("p.xml", kgml), "P: 1>3=1");
}

#[test]
fn only_a_whole_word_names_a_file_as_the_truth() {
    let edges = "source\ttarget\nX\tY\nY\tZ\nZ\tW\n";
    for name in ["goldberg_prior.tsv", "goldberg.tsv", "reference_prior.tsv", "construed.tsv"] {
        assert_eq!(recognised(&file(name, edges)), Some(Recognised::Prior), "{name}");
    }
    assert_eq!(recognised(&file("DREAM3GoldStandard.txt", edges)), Some(Recognised::Reference));
}

#[test]
fn an_edge_list_with_one_end_says_which_is_missing() {
    let text = "source,probability\nTP53,0.9\nMYC,0.8\nESR1,0.7\n";
    assert_eq!(recognised(&file("p.csv", text)), Some(Recognised::Prior));
    assert!(read("p.csv", text).contains("its column \"target\" is missing"));
}

#[test]
fn every_export_of_a_network_reads_back_as_its_edges() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("t.tsv");
    let simulated = edgewise(&["simulate", "mixed"]).stdout;
    let (header, rows) = simulated.split_once('\n').unwrap();
    let separator = if header.contains('\t') { '\t' } else { ',' };
    std::fs::write(&data, format!("{}\n{rows}", header.replace(separator, &format!("{separator}+my ")))).unwrap();
    let export =
        |more: &[&str]| edgewise(&[&["mixed", data.to_str().unwrap(), "--lambda", "0.4"], more].concat()).stdout;
    let sorted = |mut pairs: Vec<[String; 2]>| {
        pairs.iter_mut().for_each(|pair| pair.sort());
        pairs.sort();
        pairs
    };
    let ends = |line: &str| [0, 1].map(|end| line.split('\t').nth(end).unwrap().trim_start_matches('\'').to_string());
    let expected = sorted(export(&[]).lines().skip(1).map(ends).collect());
    assert!(expected.len() > 3 && expected.iter().flatten().any(|name| name.starts_with("+my ")));
    for (name, format) in [
        ("e.tsv", "edges"),
        ("a.tsv", "adjacency"),
        ("n.sif", "sif"),
        ("n.graphml", "graphml"),
        ("n.cyjs", "cytoscape"),
    ] {
        let written = file(name, &export(&["--format", format]));
        assert_eq!(recognised(&written), Some(Recognised::Prior), "{format}");
        let Knowledge::Pairs(read) = read_knowledge(&written, None).unwrap() else { panic!("{format} is no list") };
        let edges = read.sources[0].undirected().statements.into_iter().filter(|stated| stated.is_present());
        assert_eq!(
            sorted(edges.map(|edge| [edge.source, edge.target].map(|end| read.names[end].clone())).collect()),
            expected,
            "{format}"
        );
    }
    assert_eq!(recognised(&file("n.tsv", &export(&["--format", "nodes"]))), Some(Recognised::GeneList));
}

#[test]
#[ignore = "needs ../shared"]
fn outside_priors_have_their_known_edges() {
    let open = |name: &str| File::new(name, std::fs::read(case("priors").join(name)).unwrap());
    for (name, n_edges) in [
        ("omnipath.tsv", 50),
        ("biogrid.tab3.txt", 100),
        ("cellnopt.sif", 30),
        ("own_sparse.sif", 12),
        ("compound.xml", 1),
        ("missing.xml", 0),
        ("string_medium.tsv", 30),
        ("matrix_30_edges.tsv", 30),
    ] {
        assert_eq!(recognised(&open(name)), Some(Recognised::Prior), "{name}");
        let Knowledge::Pairs(file) = read_knowledge(&open(name), None).unwrap() else { panic!("{name} is no list") };
        let n_present = file.sources[0].undirected().statements.iter().filter(|stated| stated.is_present()).count();
        assert_eq!((file.sources.len(), file.sources[0].n_edges(), n_present), (1, n_edges, n_edges), "{name}");
    }
    assert_eq!(recognised(&open("enrichr_library.txt")), Some(Recognised::GeneList));
    assert!(
        matches!(read_knowledge(&open("enrichr_library.txt"), None), Ok(Knowledge::Lists(sets)) if sets.len() == 20)
    );
    assert!(read_knowledge(&open("prior_no_target.csv"), None).unwrap_err().to_string().contains("is missing"));
}

#[test]
fn json_is_a_cytoscape_network_or_is_refused() {
    let elements = r#"[{"data": {"id": "1", "name": "ESR1"}}, {"data": {"id": "e", "source": "1", "target": "PGR"}}]"#;
    for text in [elements.into(), format!(r#"{{"elements": {elements}}}"#)] {
        assert_eq!(read("n.json", &text), "n: ESR1>PGR=1");
    }
    let node_link = r#"{"nodes": [{"id": "ESR1"}, {"id": "PGR"}], "links": [{"source": "ESR1", "target": "PGR"}]}"#;
    assert!(read("n.json", node_link).contains("no Cytoscape network"));
}

#[test]
fn a_causal_export_reads_back_with_its_open_links_both_ways() {
    let table = edgewise(&["simulate", "genes", "--genes", "30", "--samples", "200"]).stdout;
    for method in ["boss", "fci"] {
        let arcs = |(format, name): (&str, &str)| {
            let command = format!("causal t.tsv --method {method} --halves 4 --format {format}");
            let text = read(name, &edgewise_on(&[("t.tsv", table.clone())], &command).stdout);
            text.split(' ').filter(|arc| arc.ends_with("=1")).map(String::from).collect::<BTreeSet<String>>()
        };
        let expected = arcs(("adjacency", "n.tsv"));
        assert!(expected.len() > 30);
        for export in [("edges", "n.tsv"), ("graphml", "n.graphml"), ("cytoscape", "n.cyjs"), ("sif", "n.sif")] {
            assert_eq!(arcs(export), expected, "{method} {export:?}");
        }
    }
}
