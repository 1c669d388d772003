import { execFile } from "node:child_process";
import { promisify } from "node:util";

export const GODOT = process.env.GAITBENCH_GODOT;

/** Every check of GDScript's that is about types or mistakes, and not about style. */
const WARNINGS = `unassigned_variable unassigned_variable_op_assign unused_variable unused_local_constant
  unused_private_class_variable unused_parameter unused_signal shadowed_variable shadowed_variable_base_class
  shadowed_global_identifier unreachable_code unreachable_pattern standalone_expression standalone_ternary
  incompatible_ternary untyped_declaration inferred_declaration unsafe_property_access unsafe_method_access unsafe_cast
  unsafe_call_argument unsafe_void_return return_value_discarded static_called_on_instance redundant_await
  integer_division narrowing_conversion int_as_enum_without_cast int_as_enum_without_match confusable_identifier
  confusable_local_declaration confusable_local_usage`.split(/\s+/);

/** A project in which a script's warnings are errors. Godot exempts `addons/`, so a test's own scripts go there. */
export const PROJECT = `config_version=5

[debug]

${WARNINGS.map((name) => `gdscript/warnings/${name}=2`).join("\n")}
`;

/** Runs Godot in a project, and gives what it printed. It throws whatever Godot complains of. */
export async function runGodot(project, args) {
  const options = { timeout: 240_000 };
  const { stdout, stderr } = await promisify(execFile)(GODOT, ["--headless", "--path", project, ...args], options);
  if (stderr !== "" || /ERROR|WARNING/.test(stdout)) throw new Error(`Godot complained:\n${stderr}\n${stdout}`);
  return stdout;
}
