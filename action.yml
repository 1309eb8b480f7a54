name: Dowser
description: Ranks the files that the fix for a new issue will touch.
branding:
  icon: search
  color: blue

inputs:
  comment:
    description: 'Also post the ranking on the issue. The job then needs "issues: write".'
    default: 'false'
  paths:
    description: Look only in these folders, files or globs, one to a line.
    default: ''
  token:
    description: Used only to post the comment.
    default: ${{ github.token }}

runs:
  using: composite
  steps:
    - uses: actions/setup-node@v4
      with:
        node-version: 22
    - name: Build Dowser
      shell: bash
      working-directory: ${{ github.action_path }}
      run: npm ci --ignore-scripts && npx vite build --logLevel warn --config vite.cli.config.ts
    # Inputs arrive as variables, and the issue as a file, so that no text becomes part of a command.
    - name: Rank the files
      shell: bash
      env:
        COMMENT: ${{ inputs.comment }}
        PATHS: ${{ inputs.paths }}
        GH_TOKEN: ${{ inputs.token }}
      run: |
        flags=()
        if [[ $COMMENT == true ]]; then flags+=(--comment); fi
        while read -r path; do
          if [[ -n $path ]]; then flags+=("--path=$path"); fi
        done <<<"$PATHS"
        node "$GITHUB_ACTION_PATH/dist/cli/main.js" triage "${flags[@]}"
