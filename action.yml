name: labgrade
description: Checks a machine-learning lab, annotates the lines at fault, and fails below a score.

inputs:
  path:
    description: The file, folder or notebook to check.
    default: "."
  min-score:
    description: The percentage of the points below which the step fails.
    default: "100"
  lab:
    description: A built-in lab, a lab file or a lab's folder. A starter kit always checks its own lab.
    default: model-selection
  hidden:
    description: Whether to run the checks that the lab hides. A starter kit has none.
    default: "false"
  python:
    description: The Python interpreter, with the lab's libraries installed.
    default: python3

outputs:
  score:
    description: The points earned. Empty when the grader failed.
    value: ${{ steps.check.outputs.score }}
  max-score:
    description: The points of the checks that ran.
    value: ${{ steps.check.outputs.max-score }}
  percent:
    description: The score as a percentage, rounded down to two decimals.
    value: ${{ steps.check.outputs.percent }}

runs:
  using: composite
  steps:
    - id: install
      name: Install the grader
      shell: bash
      env:
        LABGRADE_PATH: ${{ inputs.path }}
      run: |
        folder="$LABGRADE_PATH"
        until [ -f "$folder/.labgrade/kit.json" ] || [ "$folder" = "$(dirname -- "$folder")" ]; do
          folder="$(dirname -- "$folder")"
        done
        if [ -f "$folder/.labgrade/kit.json" ]; then
          echo "kit=$folder/.labgrade" >> "$GITHUB_OUTPUT"
          cd -- "$folder"
          [ -d node_modules ] || npm install --ignore-scripts --omit=dev --no-audit --no-fund
        else
          cd -- "$GITHUB_ACTION_PATH"
          if [ ! -f dist/labgrade.js ]; then
            npm ci --ignore-scripts --include=dev --no-audit --no-fund
            npm run --silent build
          fi
        fi

    - id: check
      name: Check the lab
      shell: bash
      env:
        LABGRADE_KIT: ${{ steps.install.outputs.kit }}
        LABGRADE_PATH: ${{ inputs.path }}
        LABGRADE_MIN_SCORE: ${{ inputs.min-score }}
        LABGRADE_LAB: ${{ inputs.lab }}
        LABGRADE_HIDDEN: ${{ inputs.hidden }}
        LABGRADE_PYTHON: ${{ inputs.python }}
      run: |
        options=(--format github --min-score "$LABGRADE_MIN_SCORE" --python "$LABGRADE_PYTHON")
        if [ -n "$LABGRADE_KIT" ]; then
          node "$LABGRADE_KIT/dist/check.js" "${options[@]}" -- "$LABGRADE_PATH"
        else
          if [ "$LABGRADE_HIDDEN" = true ]; then options+=(--hidden); fi
          node "$GITHUB_ACTION_PATH/dist/labgrade.js" check --lab "$LABGRADE_LAB" "${options[@]}" -- "$LABGRADE_PATH"
        fi
